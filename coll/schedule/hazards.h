/* Remembers which of a rank's steps touched each part of a buffer, to tell a new step which ones it must follow. */
#ifndef COLL_SCHEDULE_HAZARDS_H
#define COLL_SCHEDULE_HAZARDS_H

#include "schedule/intervals.h"

#include <stdbool.h>

typedef struct {
    int step, next;
} step_link;

typedef struct {
    intervals cells; /* value: the last writer. extra: the list of readers since, latest first */
    VECTOR(step_link) readers;
} hazards;

typedef VECTOR(int) step_list;

/* Both append the conflicting steps to `earlier`, perhaps more than once. */
void hazards_read(hazards *h, span where, int step, step_list *earlier);
void hazards_write(hazards *h, span where, int step, step_list *earlier);

/* Whether a step numbered `since` or later has read any of the span. */
bool hazards_read_since(hazards *h, span where, int since);

/* The first part of the span that no step has written. It is empty if there is none. */
span hazards_unwritten(hazards *h, span where);

void hazards_free(hazards *h);

#endif
