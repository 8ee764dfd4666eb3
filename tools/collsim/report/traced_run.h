/* One candidate of a point, simulated again, and what its messages show. */
#ifndef COLLSIM_REPORT_TRACED_RUN_H
#define COLLSIM_REPORT_TRACED_RUN_H

#include "report/critical_path.h"
#include "report/links.h"

typedef struct {
    char *name;  /* for tables and figures */
    char *title; /* for sentences */
    const result *row;
    GError *error; /* why it cannot be shown. Without one, all that follows is there. */

    const level_map *map;
    trace *trace;
    GArray *links; /* link_load */
    critical_path path;
    double crossing_bytes; /* between hosts */
    size_t crossing;
    int busiest_rank_messages;
    double busiest_rank_bytes; /* the most that a rank receives */
} traced_run;

/* It takes the texts over. */
void traced_run_begin(traced_run *e, const result *row, char *name, char *title);
void traced_run_simulate(traced_run *e, const study *s, const level_map *map);
void traced_run_clear(traced_run *e);

static inline double traced_run_time(const traced_run *e) { return e->trace->length - e->trace->start; }
static inline link_load traced_run_busiest_link(const traced_run *e)
{
    return e->links->len ? g_array_index(e->links, link_load, 0) : (link_load){0};
}

#endif
