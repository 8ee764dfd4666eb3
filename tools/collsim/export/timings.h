/* The times of one rank count: those that a study holds, and others, simulated when first asked for. */
#ifndef COLLSIM_EXPORT_TIMINGS_H
#define COLLSIM_EXPORT_TIMINGS_H

#include "study/results.h"
#include "study/study.h"

typedef struct timings timings;

struct timings {
    const study *study;
    int ranks;
    GArray *sizes; /* int64_t: those that the study holds for any rank count, ascending */
    result_list *rows;
    GArray *searched; /* int64_t: the sizes at which libcoll's best is known */
    bool has_own;     /* the study tried libcoll's algorithms */
    GError *error;    /* once it is set, nothing is simulated */
    /* If it is set, it adds the rows in place of simulations: of these names, or with NULL of a search. */
    void (*stand_in)(timings *t, int64_t bytes, const char *const *names);
};

timings timings_new(const study *s, int ranks, const result_list *stored_rows);
void timings_clear(timings *t);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(timings, timings_clear)

/* The time of a checked answer. INFINITY if it fails, is too big to check, or is already known to take longer than
 * `limit`. */
double timings_of(timings *t, int64_t bytes, const char *name, double limit);

/* Whether it was tried, and given up before its time was known. */
bool timings_gave_up(const timings *t, int64_t bytes, const char *name);

/* Runs those of the names that have no checked time yet, side by side. */
void timings_prepare(timings *t, int64_t bytes, const char *const *names, int count);

/* Finds libcoll's best at each size. */
void timings_search(timings *t, const GArray *sizes);

/* The fastest known row that was checked: among libcoll's, or among all. May be NULL. */
const result *timings_best(const timings *t, int64_t bytes, bool own);

/* A whole number of elements, `share` of the way from `low` to `high` by ratio. 0 if there is none between. */
int64_t timings_size_between(const timings *t, int64_t low, int64_t high, double share);

static inline int64_t size_at(const GArray *sizes, guint i) { return g_array_index(sizes, int64_t, i); }

/* A nanosecond on both sides keeps a call that takes no time from dividing by zero. */
static inline double time_ratio(double seconds, double best) { return (seconds + 1e-9) / (best + 1e-9); }

#endif
