/* Ways to swap ranks that leave the machine looking the same. A tree grown for one root then serves every root that
 * sits like it: on equal hosts, behind equal links, in equal groups. */
#ifndef COLL_TOPOLOGY_SYMMETRY_H
#define COLL_TOPOLOGY_SYMMETRY_H

#include "topology/layout.h"

/* Groups that lie deeper are never swapped. */
enum { DEEPEST_SWAP = 12, MAX_ROTATIONS = DEEPEST_SWAP + MAX_TORUS_DIMENSIONS + 1 };

/* Positions from `first` to before `end` turn by `shift`, in rings of `period`. */
typedef struct {
    int first, end, period, shift;
} rotation;

/* A permutation of the ranks that takes a few operations to apply. With no rotations it changes nothing. */
typedef struct {
    const int *rank_at, *position; /* NULL if positions are ranks */
    int count;
    rotation rotations[MAX_ROTATIONS];
} relabeling;

int relabel(const relabeling *map, int rank);
int relabel_back(const relabeling *map, int rank);

/* Relabels the first of `*length` consecutive ranks, and cuts `*length` to those that surely stay consecutive. */
int relabel_run(const relabeling *map, int rank, int *length);

typedef struct symmetry symmetry;

/* The layout outlives it. */
symmetry *symmetry_new(const layout *where);
void symmetry_free(symmetry *s);

/* Gives the rank that stands for all that sit like `rank`, and a map that takes it to `rank`. */
int symmetry_representative(const symmetry *s, int rank, relabeling *map);

/* Finds a symmetry that puts the ranks of `order` as nearly in a row as it can. Gives each rank's image, to be freed.
 */
int *symmetry_straighten(const symmetry *s, const int *order);

#endif
