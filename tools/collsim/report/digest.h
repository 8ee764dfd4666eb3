/* A study's rows, arranged for the report. */
#ifndef COLLSIM_REPORT_DIGEST_H
#define COLLSIM_REPORT_DIGEST_H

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
    const json_t *references[MOST_REFERENCES]; /* their rows, or NULL */
    int best_reference;                        /* -1 if none has a time */
} finding;

typedef struct {
    json_t *rows;
    finding *points; /* by ranks, then size */
    int count;
    reference references[MOST_REFERENCES];
    int reference_count;
    bool has_libraries; /* the references are libraries */
} digest;

/* Takes the sorted rows over. */
digest *digest_new(json_t *rows);
void digest_free(digest *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(digest, digest_free)

/* Consecutive points. */
typedef struct {
    const finding *first, *end;
} stretch;

/* The points that have the rank count of `last`, which is the last of them. */
stretch same_ranks(const digest *d, const finding *last);

/* The name without its parameters. */
char *family_of(const json_t *row);

/* Both are 0 unless the row has a time above zero. The second is that time over the winner's. */
double time_of_row(const json_t *row);
double loss_of_row(const finding *f, const json_t *row);

/* The loss of the best reference, or 0. */
double gain_at(const finding *f);

/* The array under a key, which it adds if need be. */
json_t *list_under(json_t *object, const char *key);

#endif
