/* The page of several studies: machines, placements or collectives. */
#ifndef COLLSIM_REPORT_COMPARISON_H
#define COLLSIM_REPORT_COMPARISON_H

#include "report/page.h"

/* The studies are an array of overview, each with a label of its own. Gives the page's path. */
char *write_comparison(const GPtrArray *studies, const char *folder, GError **error);

/* Its end: each study's winners and commands, and how far to trust them. */
void section_each_study(page *p, const GPtrArray *studies);

#endif
