/* A contest is one call on one allocation, and what is known of its candidates. Those that are to be timed next are its
 * field. They race in a heat, and the fastest of libcoll's is its leader. */
#ifndef COLLSIM_TUNE_CONTEST_H
#define COLLSIM_TUNE_CONTEST_H

#include "measure/race/standing.h"
#include "measure/trial.h"
#include "tune/allocation.h"
#include "workload/arrival.h"

/* Names are interned, so they compare as pointers. */
typedef struct {
    const char *name;
    double simulated_s; /* NAN until it has been simulated to its end */
    double estimated_s; /* by the cost model, or that time; INFINITY if it cannot tell */
    standing timed;     /* in the last heat that it ran in */
    bool was_timed, failed;
    bool is_exact;    /* a simulated machine timed it, and would give the same time again */
    int64_t messages; /* 0 until heats.c has counted them */
} entry;

typedef VECTOR(const char *) name_list;

typedef struct {
    const collective *collective;
    const allocation *where;
    int64_t bytes;
    double weight;
    bool on_machine; /* else it is only simulated */
    arrival skew;    /* that its times are under; one that races has one listed call */

    VECTOR(entry) entries;
    name_list field;   /* to be timed next, the most promising first */
    name_list ranking; /* libcoll's in the last heat, or else in simulation; the fastest first */
    int heats_run;
    bool has_new_leader; /* since before the last heat */
} contest;

typedef GPtrArray contest_list;
static inline contest *contest_at(const contest_list *list, guint index) { return list->pdata[index]; }

void contest_free(contest *c);

/* It adds one if there is none. Adding moves the others. */
entry *contest_entry(contest *c, const char *name);
const entry *contest_find(const contest *c, const char *name); /* NULL if there is none */

/* NULL if none of libcoll's ran. */
static inline const char *contest_leader(const contest *c) { return c->ranking.count ? c->ranking.at[0] : NULL; }

/* Adds a name to the field, unless it is NULL, is there already, or has failed. */
void contest_enter(contest *c, const char *name);

/* Ranks the field by its times, and empties it. */
void contest_close_heat(contest *c);

/* A candidate beside the library. A time is 0 if it is lacking, and so is then the gain. */
typedef struct {
    double library_s, ours_s;
    double times, error; /* the library's time over ours, and the standard error of its logarithm */
} gain;
gain contest_gain(const contest *c, const char *name);

bool name_list_has(const name_list *list, const char *name);

#endif
