/* One rank count of a study, set up to be simulated: its placement, layout, network and stations. */
#ifndef COLLSIM_STUDY_TESTBED_H
#define COLLSIM_STUDY_TESTBED_H

#include "model/fabric.h"
#include "study/pool.h"
#include "study/study.h"

typedef struct {
    const study *study;
    placement *placement;
    layout *layout;
    machine_costs *costs;
    fabric *fabric;
    char *platform_file, *hostfile;
    GStrv options;
    pool *pool;
    double setup_s; /* libcoll's */
    bool setup_known;
} testbed;

testbed *testbed_new(const study *s, int ranks, GError **error);
void testbed_free(testbed *bed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(testbed, testbed_free)

/* A job for one candidate at one size, with no payload and no cutoff. */
job testbed_job(const testbed *bed, int64_t bytes, const char *name);

/* Whether a simulation of this size on real data fits in the study's memory. */
bool testbed_fits(const testbed *bed, int64_t bytes);

#endif
