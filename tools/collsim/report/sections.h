/* The parts of the report, in their order on the page. */
#ifndef COLLSIM_REPORT_SECTIONS_H
#define COLLSIM_REPORT_SECTIONS_H

#include "report/overview.h"
#include "report/page.h"
#include "store/store.h"

void section_advice(page *p, const overview *d);
void section_ranking(page *p, const overview *d);

/* The point that is most worth explaining among those with these ranks and bytes, where -1 is any. NULL if none. */
const finding *point_to_explain(const overview *d, int ranks, int64_t bytes);
/* Simulates the winner and its rival again. */
void section_why(page *p, const overview *d, const study *s, const finding *f);

void section_failures(page *p, const overview *d);
void section_setting(page *p, const overview *d, const store *st);

#endif
