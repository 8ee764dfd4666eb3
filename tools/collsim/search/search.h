/* Finds the algorithms and parameters worth simulating at one point, with the cost model.
 *
 * Each family gives seeds, and each that shows promise climbs from its best to better neighbours. The search then keeps
 * trying the neighbours of the best candidate whose neighbours it has not tried. So far, long pipelines are only
 * projected. Last, the best of those are rated in full, with their neighbours. It stops by a count of work, never by
 * the clock, so its answer is the same on every run. */
#ifndef COLLSIM_SEARCH_SEARCH_H
#define COLLSIM_SEARCH_SEARCH_H

#include "search/proposal.h"

/* Any data may be cut into so many. */
enum { FEW_SEGMENTS = 4 };

/* A score must fall below this share of another to count as progress. */
static const double LEAST_GAIN = 0.999;

typedef struct search search;
typedef void neighbour_function(search *s, const choice *around);

/* How to search one family of a collective's algorithms. Seeds are tried in the order of the rows. A family without a
 * row is rated only if another's seeds try it, and otherwise runs with its defaults. */
typedef struct {
    const char *name;
    void (*seeds)(search *s);       /* NULL tries its defaults */
    neighbour_function *neighbours; /* NULL for the usual ones */
} search_family;

struct search {
    const search_family *rows;
    neighbour_function *usual_neighbours;
    const char *family; /* the one whose seeds are being tried */
    fabric *net;
    call_shape call;
    const trial *skewed;   /* whose arrivals candidates are rated under; NULL for ranks that start together */
    struct sketch *sketch; /* sketch.h */
    uint64_t families;     /* a bit for each row of the catalog */
    GPtrArray *proposals;
    GHashTable *by_name;
    double best;
    bool projects;
    int64_t work, budget;
};

/* The proposals, best first. `rows` ends with one that has no name, or is NULL. */
GPtrArray *search_run(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                      neighbour_function *usual_neighbours, uint64_t families);

/* A short search, among the families of `starts`, which did well at nearby sizes. They end with NULL. */
GPtrArray *search_from(fabric *net, call_shape call, const search_family *rows, neighbour_function *usual_neighbours,
                       const char *const *starts);

/* The more segments there are, the longer each must be. Past that, more of them gain a trifle in the model, are slow
 * to simulate, and lose on real networks, where each message has headers. */
bool search_may_cut(const search *s, int64_t segments);

/* A candidate's score. INFINITY if it is not wanted, not valid, or past the budget. */
G_GNUC_PRINTF(2, 3) double search_try(search *s, const char *format, ...);

/* The same for a candidate with one parameter changed. */
G_GNUC_PRINTF(4, 5) double search_vary(search *s, const choice *around, const char *key, const char *format, ...);

/* Stock SMPI leaves costs out that finer steps would find. docs/measurement.md lists the limits that then hold. */
static inline bool search_plays_fair(const search *s) { return s->net->costs->model == MODEL_STOCK; }

/* The bytes that a rank's link carries in the time that a message costs the two ranks; at least a few. Pieces much
 * shorter than this do not pay. */
double search_least_piece(const search *s);

#endif
