/* The ranks of a job or a communicator, as a choice among the machine's slots. */
#ifndef COLLSIM_TUNE_ALLOCATION_H
#define COLLSIM_TUNE_ALLOCATION_H

#include "base/memory.h"

#include <glib.h>
#include <stdbool.h>

/* The places for ranks. Those of the tuned job come first, in its order. */
typedef struct {
    VECTOR(int) host; /* each slot's, as the machine numbers them */
    int job_ranks;
} slot_list;

/* Communicators that share their rules. */
typedef struct {
    int least, most; /* ranks: from just above a power of two to the next */
    bool on_one_host;
} shape_class;

typedef struct {
    VECTOR(int) slots; /* by rank */
    int hosts;
} allocation;

allocation *allocation_of_job(const slot_list *slots);

/* So many ranks on about so many hosts, the first of the job. NULL if the job has no such ranks. */
allocation *allocation_of_shape(const slot_list *slots, int ranks, int host_count);

/* A sample of a class, within the job if the job is large enough. Successive turns differ in kind: full or partly
 * filled hosts, neighbours or scattered ones, in order or not. NULL if the machine has none. */
allocation *allocation_draw(const slot_list *slots, shape_class of, int turn);

void allocation_free(allocation *a);

shape_class class_of_shape(int ranks, int hosts);
static inline shape_class class_of(const allocation *a) { return class_of_shape(a->slots.count, a->hosts); }
static inline bool same_class(shape_class a, shape_class b)
{
    return a.least == b.least && a.on_one_host == b.on_one_host;
}

bool allocation_is_in_job(const allocation *a, const slot_list *slots);
bool same_allocation(const allocation *a, const allocation *b);

#endif
