/* The winners of one placement, each in words and drawn. */
#ifndef COLLSIM_REPORT_GALLERY_H
#define COLLSIM_REPORT_GALLERY_H

#include "report/page.h"
#include "report/trace.h"
#include "words/picks.h"

typedef struct {
    const level_map *map;
    const variant *variant;   /* NULL for each collective's usual call */
    bool with_words;          /* unless a table above has them */
    bool may_simulate;        /* an algorithm that has no schedule shows its pattern only by running */
    const trace *known_trace; /* a run that need not be repeated, or NULL */
} gallery;

void page_gallery(page *p, const gallery *g, const GPtrArray *picks);

#endif
