/* Finds the algorithms and parameters worth simulating at one point, with the cost model.
 *
 * Each family gives seeds. The search then keeps trying the neighbours of the best candidate whose neighbours it has
 * not tried. It stops by a count of work, never by the clock, so its answer is the same on every run. */
#ifndef COLLSIM_SEARCH_SEARCH_H
#define COLLSIM_SEARCH_SEARCH_H

#include "model/fabric.h"
#include "schedule/choice.h"

/* Estimates cost in proportion to segments, so plans are first compared with no more than this. */
enum { COARSE_SEGMENTS = 4 };

typedef struct {
    choice chosen;
    char name[MAX_NAME_LENGTH];
    double score;  /* the estimate, worse if it is slow to simulate; INFINITY if it lost by far */
    double effort; /* roughly the wall seconds to simulate it */
    int sequence;
    bool explored;
} proposal;

typedef struct {
    fabric *net;
    call_shape call;
    uint64_t families; /* a bit for each row of the catalog */
    GPtrArray *proposals;
    GHashTable *by_name;
    double best;
    int most_segments;
    int64_t work, budget;
} search;

/* The proposals, best first. */
GPtrArray *search_run(fabric *net, call_shape call, uint64_t families);

/* How many of the best are worth simulating. */
guint search_finalists(const GPtrArray *ranking);

/* The most messages that a proposal may have, to be simulated in seconds and to stand a chance against the best. */
int64_t search_message_limit(const search *s);

/* A candidate's score. INFINITY if it is not wanted, not valid, or past the budget. */
G_GNUC_PRINTF(2, 3) double search_try(search *s, const char *format, ...);

/* Each family's seeds and neighbours. */
void mixed_seeds(search *s);
void mixed_neighbours(search *s, const choice *around);
void mixed_refine(search *s, const choice *around); /* doubles its segments while that pays */
void gather_seeds(search *s);
void levels_neighbours(search *s, const choice *around);

/* The radixes that split `size` groups most evenly in `stages` merges. */
void even_radixes(int size, int stages, int *radixes);

/* How many groups each level of the machine merges, leaving out levels that merge nothing. Returns their number. */
int level_widths(const layout *where, bool rank_order, int widths[MAX_LIST_LENGTH]);

#endif
