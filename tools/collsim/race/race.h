/* Races on a real machine, from the command's side. Plans and results are plain files in one folder, so a command that
 * is repeated runs only the heats that have not ended, and a plan can be run by hand where the command cannot. */
#ifndef COLLSIM_RACE_RACE_H
#define COLLSIM_RACE_RACE_H

#include "launch/launcher.h"
#include "measure/measurement.h"
#include "measure/race/plan.h"

typedef struct {
    const launcher *launcher; /* NULL if the user runs the plans */
    const char *folder;
    const char *topology;     /* its text */
    char *const *hosts;       /* of the job's ranks */
    const GPtrArray *plugins; /* compiled for the launcher's MPI; may be NULL */
} race_setup;

typedef struct race race;

/* The launcher and the plug-ins outlive it. */
race *race_open(const race_setup *setup, GError **error);
void race_free(race *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(race, race_free)

/* An array of heat that clears its items. */
GArray *heat_list_new(void);

/* Names the heats, and sees to it that each has its results. A plug-in that crashes or hangs the job gets that for its
 * result, and the others go on. With no launcher it writes the plan, and fails with the words to run it by. */
bool race_run(race *r, GArray *heats, GError **error);

/* After race_run. The race owns it. */
const measurement *race_result(const race *r, const heat *h, const char *candidate);

#endif
