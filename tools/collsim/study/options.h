/* The options that describe a study, as the user typed them. `study` and `run` share them. */
#ifndef COLLSIM_STUDY_OPTIONS_H
#define COLLSIM_STUDY_OPTIONS_H

#include "study/study.h"

typedef struct {
    char *platform, *ranks, *collective, *sizes, *algorithms;
    char *op, *type, *reduce_rate;
    int root;
    gboolean in_place, exhaustive;
    placement_options placement;

    int jobs;
    char *timeout, *memory;
    gboolean verbose;
} study_options;

/* All but --algorithms and --exhaustive, which only `study` has. */
void study_options_add(GOptionContext *context, study_options *options);
void study_options_clear(study_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study_options, study_options_clear)

/* Checks the options, reads the platform, and checks that every rank count can be placed on it. */
bool study_from_options(const study_options *options, study *s, GError **error);

bool parse_collective(const char *name, collective *which, GError **error);

#endif
