/* Where a communicator's ranks sit on a machine: the part of the topology's tree that they occupy. */
#ifndef COLL_TOPOLOGY_LAYOUT_H
#define COLL_TOPOLOGY_LAYOUT_H

#include "topology/topology.h"

/* A host, or a group of hosts and groups. */
typedef struct {
    int parent; /* -1 at the top */
    int depth;
    int level;       /* 0 for a host; a torus takes one level for each dimension */
    int first, size; /* its ranks are order[first .. first + size) */
    link_figures uplink;
    int cables, sequence;         /* as a group's, and a host's */
    bool is_meshed;               /* as a group's */
    double backbone;              /* as a group's */
    int dimensions;               /* 0 unless it is a torus */
    int at[MAX_TORUS_DIMENSIONS]; /* a torus's extents, or a host's coordinates in one */
} layout_node;

typedef struct {
    int ranks, host_count, node_count;
    int *host;  /* each rank's node */
    int *order; /* the ranks in the machine's order, so that each node's are together */
    layout_node *nodes;
    int top; /* the lowest node that holds every rank */
    host_figures figures;
    /* Stock SMPI gives each flow inside a host the whole loopback, so many at once look faster than they are. With this
     * set, as it is at first, a rank receives one large message at a time from its own host. */
    bool one_local_receive;
} layout;

/* `host_keys` has the text_key of each rank's host. With no topology, all hosts hang on one switch. */
layout *layout_new(const topology *machine, const uint64_t *host_keys, int ranks, reason *why);
void layout_free(layout *where);

/* The lowest node that holds both nodes. */
int layout_meeting(const layout *where, int a, int b);

/* The latency and the narrowest link between two ranks. */
link_figures layout_path(const layout *where, int from, int to);

/* The torus that holds every rank, or NULL. */
const layout_node *layout_torus(const layout *where);

/* How many hosts a torus has room for, and a host's coordinates as one number below that. */
int64_t torus_places(const layout_node *torus);
int64_t torus_place(const layout_node *torus, const int *at);

/* Ranks in a row, with how far each is from the one before. */
typedef struct {
    int size, levels;
    int *rank;
    int *split; /* the lowest level at which rank[i] and rank[i - 1] are together */
} lineup;

/* In the machine's order, with a torus's dimension `rotation` innermost; or in rank order. */
lineup lineup_new(const layout *where, int rotation, bool rank_order);
void lineup_free(lineup *row);

#endif
