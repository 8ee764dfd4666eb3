/* One rank count of a study, set up to be measured: its placement, its layout and a back end. */
#ifndef COLLSIM_STUDY_TESTBED_H
#define COLLSIM_STUDY_TESTBED_H

#include "study/results.h"
#include "study/study.h"

/* Above this, a full simulation takes minutes even for the fewest messages, and runs only where the player cannot. */
enum { MOST_RANKS_FOR_SMPI = 4096 };

typedef struct {
    const study *study;
    placement *placement;
    layout *layout;
    backend *backend;
    double setup_s; /* libcoll's */
    bool setup_known;
} testbed;

/* With a `trace`, detailed trials record their messages there, and the set-up is not timed. */
testbed *testbed_new(const study *s, int ranks, message_trace *trace, GError **error);
void testbed_free(testbed *bed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(testbed, testbed_free)

/* A trial at one size with the study's limits, but no candidate, check or cutoff yet. Free it with free(). */
trial *testbed_trial(const testbed *bed, int64_t bytes);

/* The row for a trial's measurement. */
result *testbed_result(const testbed *bed, const trial *t, const char *name, const measurement *m);

/* Makes `t` a detailed trial of that candidate, and waits for its row. */
result *testbed_run_in_detail(testbed *bed, trial *t, const char *name, GError **error);

#endif
