/* Studies of one collective, size by size: their times, and what keeping the first one's winners costs the others. */
#ifndef COLLSIM_REPORT_SIDE_BY_SIDE_H
#define COLLSIM_REPORT_SIDE_BY_SIDE_H

#include "report/overview.h"
#include "report/page.h"

/* One study, on one rank count. */
typedef struct {
    const overview *overview;
    point_range points;
} column;

typedef struct {
    GArray *columns; /* at least two */
    GArray *sizes;   /* int64_t: of any of them, ascending */
} study_columns;

/* The rank counts that all the studies have, the largest first. With none, there is one, of each study's largest. The
 * studies are an array of overview. */
GPtrArray *columns_by_ranks(const GPtrArray *studies);

/* Which is the fastest, in a sentence or two. */
void side_by_side_verdict(page *p, const study_columns *l);
void side_by_side_times(page *p, const study_columns *l);
void side_by_side_chart(page *p, const study_columns *l);
void side_by_side_carried(page *p, const study_columns *l);

#endif
