/* What a run puts on its busiest shared links, and whose links those are. */
#ifndef COLLSIM_REPORT_LINKS_H
#define COLLSIM_REPORT_LINKS_H

#include "report/link_owner.h"
#include "report/trace.h"

enum { BUSIEST_LINKS = 6, LINK_TEXT_SIZE = 200 };

typedef struct {
    char name[LINK_TEXT_SIZE];  /* SimGrid's */
    char owner[LINK_TEXT_SIZE]; /* as in "out of host n3" */
    double bytes;
    double seconds; /* for those bytes at the link's nominal bandwidth */
    int as_busy;    /* it stands for so many links that need that long */
} link_load;

/* An array of up to BUSIEST_LINKS link_load, the busiest first. */
GArray *trace_links(const trace *t, const level_map *map, GError **error);

#endif
