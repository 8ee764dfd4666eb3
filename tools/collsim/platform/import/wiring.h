/* A cluster's switches, hosts and cables as its files give them, before they are folded into a tree. */
#ifndef COLLSIM_PLATFORM_IMPORT_WIRING_H
#define COLLSIM_PLATFORM_IMPORT_WIRING_H

#include "platform/import/graph.h"
#include "platform/import/names.h"

#include <stdbool.h>

/* The platform of this many hosts still fits the reader's limit on bytes. */
enum { MOST_IMPORTED_HOSTS = 1 << 17, MOST_SWITCHES = 1 << 14, MOST_CABLES = 1 << 21, LONGEST_HOST_NAME = 200 };

typedef struct {
    char *name;  /* need not be unique */
    bool is_top; /* the file puts nothing above it */
} wiring_switch;

typedef struct {
    int host, to_switch;
    double rate;
} host_cable;

typedef struct {
    GArray *switches;
    name_set hosts;
    GArray *switch_cables; /* graph_edge */
    GArray *host_cables;
    bool lists_every_cable; /* as ibnetdiscover does. Slurm only says what is joined to what. */
} wiring;

wiring *wiring_new(bool lists_every_cable);
void wiring_free(wiring *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wiring, wiring_free)

int wiring_add_switch(wiring *w, const char *name);
void wiring_join_switches(wiring *w, int a, int b, double rate);
void wiring_join_host(wiring *w, const char *host, int to_switch, double rate);

static inline int wiring_switch_count(const wiring *w) { return (int)w->switches->len; }
static inline wiring_switch *wiring_switch_at(const wiring *w, int number)
{
    return &g_array_index(w->switches, wiring_switch, number);
}
static inline host_cable *wiring_host_cable(const wiring *w, guint number)
{
    return &g_array_index(w->host_cables, host_cable, number);
}

/* Whether smpirun's hostfiles could name such a host. */
bool is_host_name(const char *name);

#endif
