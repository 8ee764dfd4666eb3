/* Which algorithms a point tries, and in which wave. */
#ifndef COLLSIM_STUDY_CANDIDATES_H
#define COLLSIM_STUDY_CANDIDATES_H

#include "study/testbed.h"

/* Each wave is pruned against the waves before it. The first is never pruned. */
enum { FIRST_WAVE, LIKELY_WAVE, COSTLY_WAVE, WAVES };

typedef struct {
    char name[MAX_NAME_LENGTH];
    bool builtin;
    bool named; /* the user gave its very name, so it runs to the end and is checked */
    int wave;
    double bound; /* known before it runs */
} candidate;

/* Refuses a name or glob in --algorithms that selects nothing. */
bool candidates_check(const study *s, GError **error);

/* Both append to an array of candidates. SMPI's are known at once; libcoll's come from the point's survey. */
void candidates_builtin(const study *s, GArray *list);
void candidates_surveyed(const json_t *survey, GArray *list);

/* The task that surveys a point: {"floor_s", "bounds": {built-in: seconds}, "own": {name: {"wave", "named"}}} */
json_t *survey_point(const job *j);

#endif
