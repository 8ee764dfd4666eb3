/* `collsim study --vary`: one study for each value of a figure, and how the answer moves. docs/what-if.md is the
 * manual. */
#ifndef COLLSIM_SWEEP_SWEEP_H
#define COLLSIM_SWEEP_SWEEP_H

#include "sweep/trend.h"

typedef struct {
    axis axis;
    variation variation;
    sweep_steps steps;
    GArray *trends; /* trend, by ranks and bytes */
} sweep;

/* Runs a study to its end, and adds its rows. `dir` is NULL unless it is to be kept. */
typedef bool study_runner(const study_options *options, const char *dir, result_list *rows, const void *user,
                          GError **error);

/* `dir` may be NULL. */
bool sweep_run(sweep *s, const char *vary, const study_options *options, const char *dir, study_runner *run,
               const void *user, GError **error);
void sweep_clear(sweep *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sweep, sweep_clear)

#endif
