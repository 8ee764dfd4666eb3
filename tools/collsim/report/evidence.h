/* One candidate of a point, simulated again, and what its messages show. */
#ifndef COLLSIM_REPORT_EVIDENCE_H
#define COLLSIM_REPORT_EVIDENCE_H

#include "report/critical_path.h"
#include "report/links.h"

typedef struct {
    char *name;  /* for tables and figures */
    char *title; /* for sentences */
    const result *row;
    GError *error; /* why it cannot be shown. Without one, all that follows is there. */

    const site_map *map;
    trace *trace;
    GArray *links; /* link_load */
    critical_path path;
    double crossing_bytes; /* between hosts */
    size_t crossing;
    int busiest_rank_messages;
    double busiest_rank_bytes; /* the most that a rank receives */
} exhibit;

/* It takes the texts over. */
void exhibit_begin(exhibit *e, const result *row, char *name, char *title);
void exhibit_simulate(exhibit *e, const study *s, const site_map *map);
void exhibit_clear(exhibit *e);

static inline double exhibit_time(const exhibit *e) { return e->trace->length - e->trace->start; }
static inline link_load exhibit_busiest_link(const exhibit *e)
{
    return e->links->len ? g_array_index(e->links, link_load, 0) : (link_load){0};
}

#endif
