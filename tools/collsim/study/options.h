/* The options that describe a study, as the user typed them. `study` and `run` share them. */
#ifndef COLLSIM_STUDY_OPTIONS_H
#define COLLSIM_STUDY_OPTIONS_H

#include "study/study.h"

#include <jansson.h>

enum { MOST_JOBS = 256 };

/* The job that a study on a real machine runs in. Times from two that differ are never mixed. */
typedef struct {
    const char *mpi; /* launch/launcher.h */
    char *const *launcher;
    GStrv hosts;      /* by rank, as MPI names them */
    bool is_measured; /* the platform is not the user's */
} real_job;

typedef struct {
    char *platform, *ranks, *collective, *sizes, *algorithms;
    char *op, *type, *reduce_rate, *model;
    char *distribution, *sizes_file, *shared_bytes, *workload;
    char *arrival, *draws;
    int stored_ranks; /* workload/workload.h */
    char **plugins;
    int root;
    gboolean in_place, exhaustive;
    placement_options placement;
    bool on_machine;
    const real_job *job; /* NULL unless it is about to run there */

    int jobs;
    char *timeout, *memory;
    gboolean verbose;
} study_options;

/* All but --algorithms and --exhaustive, which only `study` has. */
void study_options_add(GOptionContext *context, study_options *options);
void study_options_clear(study_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study_options, study_options_clear)

/* Every option that was given and decides results, as typed, by its name without the dashes: a string, an integer or
 * true. The seed is always there. */
json_t *study_options_to_json(const study_options *options);

/* The command-line words that repeat those. */
GStrv study_options_arguments(const study_options *options);

/* The names of those among them whose values are input files. */
GStrv study_options_files(const study_options *options);

/* Whether all that must be given is. A real machine supplies --platform and --np. */
bool study_options_are_complete(const study_options *options, GError **error);

/* The checks that need no platform, for before one is measured. */
bool study_options_check(const study_options *options, GError **error);

/* Checks the options, reads the platform, and checks that every rank count can be placed on it. */
bool study_from_options(const study_options *options, study *s, GError **error);

bool parse_collective(const char *name, const collective **which, GError **error);

#endif
