/* What is due when. Items are small numbers, and each is due at one time at most.
 *
 * Ranks that sit alike do alike, so most times are shared by many items. Only the times are kept in a heap. */
#ifndef COLL_ESTIMATE_AGENDA_H
#define COLL_ESTIMATE_AGENDA_H

#include "base/heap.h"

typedef VECTOR(int) number_list;

enum { AGENDA_RECENT_BITS = 9 };

/* Items that are due at one time. Several batches may have the same time. */
typedef struct {
    double time; /* NAN while the batch is unused */
    int first;   /* item */
} agenda_batch;

/* An item's place in its batch. */
typedef struct {
    int batch, previous, next;
} agenda_place;

/* Start from zeros. */
typedef struct {
    heap times;        /* batches */
    int empty_batches; /* among those: they have lost all their items */
    VECTOR(agenda_batch) batches;
    number_list unused_batches;
    VECTOR(agenda_place) places;         /* by item */
    VECTOR(uint64_t) marks;              /* a bit for each item, for sorting */
    int recent[1 << AGENDA_RECENT_BITS]; /* by the hash of a time: the batch that was last made for such a one */
} agenda;

void agenda_free(agenda *a);

/* An item that is on the agenda already is moved. */
void agenda_put(agenda *a, int item, double time);

/* INFINITY if nothing is due. */
double agenda_next_time(agenda *a);

/* Moves all that is due before `limit` to the end of the list: by time, and at one time by number. */
void agenda_take(agenda *a, double limit, number_list *due);

#endif
