/* The parts of a study's page. A page of several studies has some of them too. */
#ifndef COLLSIM_REPORT_SECTIONS_H
#define COLLSIM_REPORT_SECTIONS_H

#include "report/advice.h"
#include "report/traced_run.h"

/* answers.c. The points share a rank count. */
void section_answers(page *p, const overview *view, point_range points);
void section_patterns(page *p, const overview *view, point_range points);

/* ranking.c */
void section_ranking(page *p, const overview *view);

/* why.c. The point that is most worth explaining among those with these ranks and bytes, where -1 is any; or NULL. */
const point_summary *point_to_explain(const overview *view, int ranks, int64_t bytes);

typedef struct {
    const point_summary *point;
    traced_run runs[2]; /* the winner and its rival */
    int count;
} explanation;

/* Simulates both again. */
void explanation_prepare(explanation *e, const overview *view, const point_summary *f);
void explanation_clear(explanation *e);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(explanation, explanation_clear)
void section_why(page *p, const explanation *e);

/* failures.c */
void section_failures(page *p, const overview *view);

/* machine.c */
void section_machine(page *p, const overview *view);

/* usage.c. None has a heading. */
void section_repeating(page *p, const overview *view);
void section_usage(page *p, const advice *a);

/* trust.c */
void section_trust(page *p, const overview *const *studies, int count);

#endif
