/* Reads what `ibnetdiscover` prints, with or without -p, -g and -f. */
#ifndef COLLSIM_PLATFORM_IMPORT_IB_SUBNET_H
#define COLLSIM_PLATFORM_IMPORT_IB_SUBNET_H

#include "platform/import/names.h"

#include <stdbool.h>

typedef enum { IB_SWITCH, IB_ADAPTER, IB_ROUTER } ib_node_kind;

typedef struct {
    ib_node_kind kind;
    const char *id;          /* as in "S-0002c90200417670" */
    const char *description; /* may be empty */
    const char *system;      /* the GUID that the chips of one card or chassis share, or NULL */
    bool is_listed;          /* its own ports are, rather than only links to it */
} ib_node;

typedef struct {
    int ends[2];       /* nodes */
    double rate;       /* of its data, in bytes per second; 0 if the file does not say */
    const char *label; /* as in "4xEDR" */
} ib_link;

typedef struct {
    name_set ids;
    GArray *nodes, *links;
    GHashTable *link_at_port;
    GStringChunk *strings;
    int idle_ports; /* which only -p lists */
} ib_subnet;

ib_subnet *ib_subnet_new(void);
void ib_subnet_free(ib_subnet *subnet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ib_subnet, ib_subnet_free)

static inline ib_node *ib_node_at(const ib_subnet *subnet, int number)
{
    return &g_array_index(subnet->nodes, ib_node, number);
}
static inline ib_link *ib_link_at(const ib_subnet *subnet, guint number)
{
    return &g_array_index(subnet->links, ib_link, number);
}

bool ib_subnet_recognises(const char *line);

/* Adds a file's lines. A link counts once, however often it is listed. */
bool ib_subnet_add(ib_subnet *subnet, const char *path, char *const *lines, GError **error);

#endif
