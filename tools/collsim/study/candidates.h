/* Which algorithms a point tries, and in which wave. */
#ifndef COLLSIM_STUDY_CANDIDATES_H
#define COLLSIM_STUDY_CANDIDATES_H

#include "search/guesses.h"
#include "study/study.h"

typedef struct {
    char name[MAX_NAME_LENGTH];
    bool named; /* the user gave its very name, so it runs to the end and is checked */
    wave wave;
    double bound_s; /* known before it runs, or 0 */
} candidate;

/* Refuses a name or glob in --algorithms that selects nothing. */
bool candidates_check(const study *s, GError **error);

/* Those that are known without the cost model: the MPI library's and the plug-ins. An array of candidate. */
GArray *candidates_given(const study *s, const builtin_set *builtins);

/* What the cost model adds at one point. */
typedef struct {
    double floor_s;     /* 0 if there is none */
    GArray *candidates; /* libcoll's, and the MPI library's again with their bounds */
} shortlist;

/* The question, whose data is the study, and the reader of its answer. */
model_question shortlist_write;
shortlist shortlist_read(FILE *answer);

#endif
