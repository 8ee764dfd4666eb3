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

typedef struct search search;

/* How to search one family of a collective's algorithms. Seeds are tried in the order of the rows. A family without a
 * row is rated only if another's seeds try it, and otherwise runs with its defaults. */
typedef struct {
    const char *name;
    void (*seeds)(search *s);                            /* NULL tries its defaults */
    void (*neighbours)(search *s, const choice *around); /* NULL scales each of its numbers */
    /* Goes past COARSE_SEGMENTS, once the best are known. False if `around` had no need of that. May be NULL. */
    bool (*refine)(search *s, const choice *around);
} search_family;

struct search {
    const search_family *rows;
    fabric *net;
    call_shape call;
    uint64_t families; /* a bit for each row of the catalog */
    GPtrArray *proposals;
    GHashTable *by_name;
    double best;
    int most_segments;
    int64_t work, budget;
};

/* The proposals, best first. `rows` ends with one that has no name, or is NULL. */
GPtrArray *search_run(fabric *net, call_shape call, const search_family *rows, uint64_t families);

/* How many of the best are worth simulating. */
guint search_finalists(const GPtrArray *ranking);

/* The most messages that a proposal may have, to be simulated in seconds and to stand a chance against the best. */
int64_t search_message_limit(const search *s);

/* A candidate's score. INFINITY if it is not wanted, not valid, or past the budget. */
G_GNUC_PRINTF(2, 3) double search_try(search *s, const char *format, ...);

/* The radixes that split `size` groups most evenly in `stages` merges. */
void even_radixes(int size, int stages, int *radixes);

/* How many groups each level of the machine merges, leaving out levels that merge nothing. Returns their number. */
int level_widths(const layout *where, bool rank_order, int widths[MAX_LIST_LENGTH]);

#endif
