/* What a study tells a user to do on its largest rank count. The headline promises just what the commands deliver. */
#ifndef COLLSIM_REPORT_ADVICE_H
#define COLLSIM_REPORT_ADVICE_H

#include "report/overview.h"
#include "report/page.h"

/* How an algorithm gets into a program. */
typedef enum {
    NO_ANSWER_CHECKED,
    BY_RULES,   /* `collsim export`, and the drop-in */
    BY_CALL,    /* MPI has no such collective, so the program calls libcoll */
    BY_TUNING,  /* the times are a real machine's */
    BY_SETTING, /* only SMPI's built-ins were right */
    BY_OWN_CODE /* only plug-ins were */
} advice_route;

typedef struct {
    const overview *overview;
    advice_route route;
    point_range points;
    bool is_for_one_size; /* the route cannot switch by size, and the study's sizes have different winners */
} advice;

advice advice_of(const overview *view);

/* The row that a program gets at one of the points; NULL if it keeps what it has. */
const result *advised_row(const advice *a, const point_summary *f);

void section_advice(page *p, const advice *a);

#endif
