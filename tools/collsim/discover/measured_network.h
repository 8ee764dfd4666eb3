/* What coll-measure found, as plain data. docs/measure.md gives the file's format. */
#ifndef COLLSIM_DISCOVER_MEASURED_NETWORK_H
#define COLLSIM_DISCOVER_MEASURED_NETWORK_H

#include "platform/read/wire.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *name;
    int ranks;
    int above; /* its switch */
    wire link; /* the latency includes what a message costs its rank */
    int place; /* in the lattice, with the first coordinate varying fastest */
} measured_host;

typedef struct {
    int above;    /* an earlier switch; -1 for the first, which is the top */
    bool limits;  /* otherwise the uplink carried all that could be sent through it */
    bool is_mesh; /* the latencies among its links fit no tree */
    wire uplink;
    double slowdown; /* when all its links are busy, beyond what they explain; 0 if it is not known */
    double backbone; /* the bandwidth that all flows through it share, or 0 */
} measured_switch;

enum { MOST_MEASURED_SIDES = 8 };

typedef struct {
    int dimensions;    /* 0 if the hosts lie in none */
    bool is_dragonfly; /* its sides are then hosts, routers, chassis and groups. Otherwise it is a torus. */
    int sides[MOST_MEASURED_SIDES], cables[MOST_MEASURED_SIDES], places;
    double hop_latency;
} measured_lattice;

typedef struct {
    int64_t bytes;
    double seconds;
} timed_size;

typedef struct {
    int from, to; /* ranks */
    GArray *ping_pong,
        *stream; /* timed_size, by rising size: one way, and a whole window. NULL if there was no pair. */
    int window;
    double send_seconds;
    int64_t synchronous_from; /* 0 if no send was seen to wait */
} measured_pair;

typedef struct {
    char *text;   /* the file */
    char *source; /* its name */
    int ranks, *host_of_rank;
    int host_count, switch_count; /* no switch if the hierarchy was left out */
    measured_host *hosts;
    measured_switch *switches;
    measured_lattice lattice;
    bool is_complete; /* the search for groups was not cut short */
    measured_pair between, inside;
    GArray *arithmetic; /* timed_size */
    int64_t memory_bytes;
    double memory_rate; /* 0 if no host had two ranks */
    double seconds;     /* that measuring took */
} measured_network;

/* Whether it is a regular file that claims to be one. */
bool measured_network_is_in(const char *path);

measured_network *measured_network_read(const char *path, GError **error);
measured_network *measured_network_parse(const char *text, const char *source, GError **error);
void measured_network_free(measured_network *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(measured_network, measured_network_free)

/* The median of the hosts' links. */
double measured_usual_bandwidth(const measured_network *net);

#endif
