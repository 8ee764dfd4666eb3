/* The state of a search (strategy.h), and how a family of algorithms puts candidates to it. */
#ifndef COLLSIM_SEARCH_SEARCH_H
#define COLLSIM_SEARCH_SEARCH_H

#include "search/offers.h"

#include <math.h>

/* Any data may be cut into so many. */
enum { FEW_SEGMENTS = 4 };

/* A score must fall below this share of another to count as progress. */
static const double LEAST_GAIN = 0.999;

/* The cost model gives up on a candidate that is so many times as slow as the best. */
static const double FAR_BEHIND = 1.6;

typedef struct search search;
typedef void neighbour_function(search *s, const choice *around);

/* How to search one family of a collective's algorithms. Seeds are tried in the order of the rows. A family without a
 * row is rated only if another's seeds try it, and otherwise runs with its defaults. */
typedef struct {
    const char *name;
    void (*seeds)(search *s);       /* NULL tries its defaults */
    neighbour_function *neighbours; /* NULL for the usual ones */
    bool rates_all_seeds;           /* whatever they cost, but in a short search */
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
    offer_list offers;
    double best;
    bool projects;
    int64_t work, budget;
};

/* The more segments there are, the longer each must be, up to a length beside which a message's headers are a trifle.
 * Shorter ones gain little in the model, are slow to simulate, and lose on real networks. */
bool search_may_cut(const search *s, int64_t segments);

/* A candidate's score. INFINITY if it is not wanted, not valid, or past the budget. */
G_GNUC_PRINTF(2, 3) double search_try(search *s, const char *format, ...);

/* The same for a candidate with one parameter changed. */
G_GNUC_PRINTF(4, 5) double search_vary(search *s, const choice *around, const char *key, const char *format, ...);

/* NULL if it has not been rated. */
const proposal *search_known(const search *s, const choice *chosen);

/* Puts a neighbour of `around` aside, which may take `guess` times as long. */
void search_offer(search *s, const choice *around, double guess, const char *name);

/* Once it is, no more candidates are rated until the next phase. */
static inline bool search_is_spent(const search *s) { return s->work > s->budget && isfinite(s->best); }

/* Rates a proposal, again if it was projected. */
void search_rate(search *s, proposal *p);

/* Stock SMPI leaves costs out that finer steps would find. docs/measurement.md lists the limits that then hold. */
static inline bool search_plays_fair(const search *s) { return s->net->costs->model == MODEL_STOCK; }

/* The bytes that a rank's link carries in the time that a message costs the two ranks; at least a few. Pieces much
 * shorter than this do not pay. */
double search_least_piece(const search *s);

#endif
