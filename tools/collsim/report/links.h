/* What a run puts on each shared link. */
#ifndef COLLSIM_REPORT_LINKS_H
#define COLLSIM_REPORT_LINKS_H

#include "report/trace.h"

typedef struct {
    char name[200];
    double bytes;
    double seconds; /* for those bytes at the link's nominal bandwidth */
} link_load;

/* An array of link_load, the busiest first. */
GArray *trace_links(const trace *t, GError **error);

#endif
