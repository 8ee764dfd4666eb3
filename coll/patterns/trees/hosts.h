/* For trees of hosts. One leader speaks for each host, so that one copy of the data crosses its link. */
#ifndef COLL_PATTERNS_TREES_HOSTS_H
#define COLL_PATTERNS_TREES_HOSTS_H

#include "patterns/trees/family.h"

/* The root on its own host, and elsewhere the lowest rank. */
int host_leader(const layout *where, int host, int root);

/* One for each host, in the machine's order round from the root. The caller frees them. */
int *host_leaders(const layout *where, int root);

/* Puts the other ranks of its host under a leader, `inner` to a rank. The leader has no parent yet. */
void hang_inside_host(const tree_request *request, int leader, int *parent);

/* Each rank's parent, with that done on every host. */
int *parents_inside_hosts(const tree_request *request);

/* Makes a tree of these leaders under the first, each with at most `fan` children. Each child gets a run of neighbours,
 * so that most edges stay inside a group. */
void hang_leaders(int *parent, const int *leaders, span hosts, int64_t fan);

/* The hosts of a torus, to be found by their coordinates. */
typedef struct {
    const layout_node *torus;
    int count;
    struct torus_site *sites;
} torus_map;

torus_map torus_map_new(const layout *where);
int torus_host_at(const torus_map *map, const int *at); /* its node, or -1 */
void torus_map_free(torus_map *map);

#endif
