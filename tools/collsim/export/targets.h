/* The formats that `collsim export` writes. */
#ifndef COLLSIM_EXPORT_TARGETS_H
#define COLLSIM_EXPORT_TARGETS_H

#include "export/size_rules.h"

typedef struct {
    GArray *points;   /* timings: those of one collective are together, by rising rank count */
    bool commutative; /* --assume-commutative */
    const char *path; /* where the text will go, for the command line that uses it */
    bool with_regret;
} export_job;

typedef bool exporter(const export_job *e, GString *out, GError **error);
exporter export_coll, export_openmpi, export_smpi;

#define POINT(e, i) (&g_array_index((e)->points, timings, i))

/* How many points from `first` on have its collective. */
static inline int export_run_length(const export_job *e, guint first)
{
    guint end = first;
    while (end < e->points->len && POINT(e, end)->study == POINT(e, first)->study)
        end++;
    return (int)(end - first);
}

#endif
