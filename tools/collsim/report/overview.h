/* A study's rows, arranged for the report. */
#ifndef COLLSIM_REPORT_OVERVIEW_H
#define COLLSIM_REPORT_OVERVIEW_H

#include "report/trace.h"
#include "store/store.h"
#include "words/level_map.h"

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
} point_summary;

typedef struct {
    char *label;
    store *store;
    const study *study;
    result_list *rows;
    point_summary *points; /* by ranks, then size */
    int count;
    reference references[MOST_REFERENCES];
    int reference_count;
    bool has_libraries; /* the references are libraries */
    bool on_machine;    /* the times are measured */

    bool may_simulate;
    const trace *known_trace; /* a run that has been simulated already, or NULL */
    GHashTable *maps;         /* by rank count */
} overview;

overview *overview_open(const char *dir, const char *label, bool may_simulate, GError **error);
void overview_free(overview *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(overview, overview_free)

/* The overview keeps it. NULL if `*error` is set, even beforehand. */
const level_map *overview_map(const overview *view, int ranks, GError **error);

/* Consecutive points. */
typedef struct {
    const point_summary *first, *end;
} point_range;

/* The points that have the rank count of `last`, which is the last of them. */
point_range same_ranks(const overview *view, const point_summary *last);

static inline point_range largest_run(const overview *view) { return same_ranks(view, view->points + view->count - 1); }

/* Of those that have a time at the most of the points, the fastest on average; or -1. */
int best_reference_over(const overview *view, point_range points);

/* The name without its parameters. */
char *family_of(const result *row);

/* Both are 0 unless the row has a time above zero. The second is that time over the winner's. */
double time_of_row(const result *row);
double loss_of_row(const point_summary *f, const result *row);

/* The same for a table: "1.54×", "tie", or why there is no ratio. Either row may be NULL. */
char *ratio_text(const overview *view, const result *row, const result *winner);

/* The loss of the best reference, or 0. */
double gain_at(const point_summary *f);

/* Whether a reference or the best built-in has only an unchecked time at any of the points. */
bool has_unchecked_rival(const overview *view, point_range points);

#endif
