/* A study's rows, arranged for the report. */
#ifndef COLLSIM_REPORT_OVERVIEW_H
#define COLLSIM_REPORT_OVERVIEW_H

#include "study/results.h"

#include <glib.h>

enum { MOST_REFERENCES = 4 };

/* What a user has without a study: a library's own choice or, where SMPI models none, a usual algorithm. */
typedef struct {
    const char *family, *label;
} reference;

typedef struct {
    int ranks;
    int64_t bytes;
    double floor_s; /* 0 if it is unknown */
    verdict verdict;
    const result *references[MOST_REFERENCES]; /* their rows, or NULL */
    int best_reference;                        /* -1 if none has a time */
} finding;

typedef struct {
    result_list *rows;
    finding *points; /* by ranks, then size */
    int count;
    reference references[MOST_REFERENCES];
    int reference_count;
    bool has_libraries; /* the references are libraries */
    bool on_machine;    /* the times are measured */
} overview;

/* Takes the sorted rows over. There is at least one. */
overview *overview_new(result_list *rows);
void overview_free(overview *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(overview, overview_free)

/* Consecutive points. */
typedef struct {
    const finding *first, *end;
} stretch;

/* The points that have the rank count of `last`, which is the last of them. */
stretch same_ranks(const overview *d, const finding *last);

/* The name without its parameters. */
char *family_of(const result *row);

/* Both are 0 unless the row has a time above zero. The second is that time over the winner's. */
double time_of_row(const result *row);
double loss_of_row(const finding *f, const result *row);

/* The loss of the best reference, or 0. */
double gain_at(const finding *f);

/* Whether a reference or the best built-in has only an unchecked time at any of the points. */
bool has_unchecked_rival(const overview *d, stretch points);

#endif
