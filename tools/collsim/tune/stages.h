/* The two halves of a tuning, once the machine has been measured. */
#ifndef COLLSIM_TUNE_STAGES_H
#define COLLSIM_TUNE_STAGES_H

#include "tune/heats.h"
#include "tune/tuning.h"

/* Makes the job's own bands. */
bool tune_job(tuning *t, GError **error);

/* Makes the bands for other allocations and communicators, from samples of them. */
bool tune_classes(tuning *t, GError **error);

/* Takes the allocation over, and adds its contests to the tuning's and to `added`. */
void add_contests(tuning *t, allocation *where, contest_list *added);

/* Whether a size is among those, about 4 times apart, at which samples are tuned. */
bool is_sampled_size(const wanted_calls *calls, int64_t bytes);

/* Times the bands' tests, and judges them. */
bool test_bands(tuning *t, band_list *bands, double seconds, race_need need, GError **error);

#endif
