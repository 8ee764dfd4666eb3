/* A trial: one candidate at one point, as a back end is asked to measure it. It holds no pointers, so its bytes can be
 * copied to a file or another process. */
#ifndef COLLSIM_MEASURE_TRIAL_H
#define COLLSIM_MEASURE_TRIAL_H

#include "collectives/catalog.h"
#include "measure/elements.h"
#include "measure/timer.h"

#include <stdio.h>

#define BUILTIN_PREFIX "smpi:"
#define PLUGIN_PREFIX "plugin:"

/* Whose code a candidate is. Its name tells. */
typedef enum { LIBCOLL, MPI_LIBRARY, PLUGIN } candidate_kind;
candidate_kind kind_of_name(const char *name);

typedef enum {
    TIME_CALLS,        /* no payload need move */
    CHECK_TIMED_CALLS, /* the calls that are timed run on real data, and their answers are checked */
    CHECK_EVERY_CALL,  /* so does the call that warms up */
    TIME_SETUP         /* no collective: how long libcoll takes to find the ranks' hosts */
} trial_purpose;

typedef struct {
    /* The call. */
    int collective; /* its place in the catalog */
    int type, op;   /* their places in element_types and reductions */
    int ranks, root;
    bool in_place;
    int64_t bytes;        /* of a block; if blocks are uneven, their mean */
    int64_t shared_bytes; /* the end that all blobs have in common */
    char algorithm[MAX_NAME_LENGTH];

    /* How to measure it. */
    trial_purpose purpose;
    timer_kind timed_by; /* a simulator uses SMPI for all that the player cannot time */
    int repeats;         /* samples; each is one timed call for each draw of arrivals */
    int64_t seed;
    bool detailed; /* also record each rank and each step */
    bool exact;    /* take no shortcut that could change how simultaneous messages are ordered */

    /* When to give up. Each is 0 for never. */
    double cutoff_s;       /* of a sample's time */
    double timeout_s;      /* of wall time */
    int64_t message_limit; /* in a schedule */

    /* Two arrays follow: `start_count` starts of blocks, then `arrival_count` arrivals, draw after draw. */
    int64_t start_count;
    int arrival_count;
    int64_t arrays[];
} trial;

/* Copies `header` and adds the arrays; free it with free(). `lengths` may be NULL.
 * It has each block's bytes, by rank or, if pairs know the lengths, by sender * ranks + receiver. */
trial *trial_new(const trial *header, const int64_t *lengths);

/* Frees `t`, and gives a trial like it in which ranks enter at different times. A draw has, for each rank, the seconds
 * after a call's start at which it enters. */
enum { MOST_DRAWS = 64 };
trial *trial_with_arrivals(trial *t, const double *arrivals, int draws);
trial *trial_copy(const trial *t);

bool trial_write(const trial *t, FILE *file);
trial *trial_read(FILE *file); /* NULL at the end of the file, or if it is cut short */

static inline const collective *trial_collective(const trial *t) { return catalog[t->collective]; }
static inline const element_type *trial_type(const trial *t) { return &element_types[t->type]; }
static inline const reduction *trial_op(const trial *t) { return &reductions[t->op]; }
static inline bool trial_checks(const trial *t)
{
    return t->purpose == CHECK_TIMED_CALLS || t->purpose == CHECK_EVERY_CALL;
}

/* Its `starts` point into the trial. */
call_shape trial_shape(const trial *t);

/* Ranks that start together are one draw of zeros. */
static inline int trial_draws(const trial *t) { return t->arrival_count > 0 ? t->arrival_count / t->ranks : 1; }
double trial_arrival(const trial *t, int draw, int rank);
double trial_last_arrival(const trial *t, int draw);
double trial_mean_last_arrival(const trial *t);

/* The bytes in all ranks' inputs together, or in their outputs if those are more. */
double trial_volume(const trial *t);

/* How many lengths an uneven call has; 0 for an even one. */
int64_t length_count(const collective *which, int ranks);

#endif
