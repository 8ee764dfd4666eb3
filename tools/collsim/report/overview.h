/* A study's rows, arranged for the report. */
#ifndef COLLSIM_REPORT_OVERVIEW_H
#define COLLSIM_REPORT_OVERVIEW_H

#include "report/trace.h"
#include "store/store.h"
#include "words/site_map.h"

#include <glib.h>

enum { MOST_REFERENCES = 4 };

/* What a user has without a study: a library's own choice or, where SMPI models none, a usual algorithm. */
typedef struct {
    const char *family;
    const char *label, *title; /* for tables and figures, and for sentences */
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
    char *label;
    store *store;
    const study *study;
    result_list *rows;
    finding *points; /* by ranks, then size */
    int count;
    reference references[MOST_REFERENCES];
    int reference_count;
    bool has_libraries; /* the references are libraries */
    bool on_machine;    /* the times are measured */

    bool may_simulate;
    const trace *at_hand; /* a run that has been simulated already, or NULL */
    GHashTable *maps;     /* by rank count */
} overview;

overview *overview_open(const char *dir, const char *label, bool may_simulate, GError **error);
void overview_free(overview *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(overview, overview_free)

/* The overview keeps it. NULL if `*error` is set, even beforehand. */
const site_map *overview_map(const overview *d, int ranks, GError **error);

/* Consecutive points. */
typedef struct {
    const finding *first, *end;
} stretch;

/* The points that have the rank count of `last`, which is the last of them. */
stretch same_ranks(const overview *d, const finding *last);

static inline stretch largest_run(const overview *d) { return same_ranks(d, d->points + d->count - 1); }

/* Of those that have a time at the most of the points, the fastest on average; or -1. */
int best_reference_over(const overview *d, stretch points);

/* The name without its parameters. */
char *family_of(const result *row);

/* Both are 0 unless the row has a time above zero. The second is that time over the winner's. */
double time_of_row(const result *row);
double loss_of_row(const finding *f, const result *row);

/* The same for a table: "1.54×", "tie", or why there is no ratio. Either row may be NULL. */
char *ratio_text(const overview *d, const result *row, const result *winner);

/* The loss of the best reference, or 0. */
double gain_at(const finding *f);

/* Whether a reference or the best built-in has only an unchecked time at any of the points. */
bool has_unchecked_rival(const overview *d, stretch points);

#endif
