/* Writes a rank's steps as a program of blocking calls would run them: none starts before the last wait has ended.
 * A schedule left to itself would start each step as soon as its data are ready, and so be faster than that program. */
#ifndef COLL_PATTERNS_OPENMPI_IN_ORDER_H
#define COLL_PATTERNS_OPENMPI_IN_ORDER_H

#include "schedule/schedule.h"

typedef struct {
    schedule *s;
    int rank;
    step_list awaited; /* the steps that end before the next one starts */
    place inbox[2];    /* for values that are still to be reduced */
} in_order;

/* Each inbox holds `longest` units. */
in_order in_order_begin(schedule *s, int rank, int64_t longest);
void in_order_end(in_order *p);

/* Gives the receive's steps, to wait for. */
span in_order_post(in_order *p, int from, place target, int64_t count);
void in_order_wait(in_order *p, span posted);

void in_order_send(in_order *p, int to, place source, int64_t count);
void in_order_receive(in_order *p, int from, place target, int64_t count);
void in_order_local(in_order *p, step_kind kind, place source, place target, int64_t count);

/* Copies the rank's input to `target`, unless it lies there. */
void in_order_load(in_order *p, place target);

#endif
