/* The parts of the report, in their order on the page. */
#ifndef COLLSIM_REPORT_SECTIONS_H
#define COLLSIM_REPORT_SECTIONS_H

#include "report/digest.h"
#include "report/page.h"
#include "store/store.h"

void section_advice(page *p, const digest *d);
void section_ranking(page *p, const digest *d);

/* The point that is most worth explaining among those with these ranks and bytes, where -1 is any. NULL if none. */
const finding *point_to_explain(const digest *d, int ranks, int64_t bytes);
/* Simulates the winner and its rival again. */
void section_why(page *p, const digest *d, const study *s, const finding *f);

void section_failures(page *p, const digest *d);
void section_setting(page *p, const digest *d, const store *st);

#endif
