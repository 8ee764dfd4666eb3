/* A call of any collective on real data, drawn from its descriptor: counts, displacements, root, operator, in place,
 * and on each rank another type map. Arguments that MPI ignores hold nonsense. */
#ifndef COLLSIM_TEST_CALLS_H
#define COLLSIM_TEST_CALLS_H

#include "runtime/arguments.h"
#include "words.h"

/* Any COUNT_KINDS calls in a row have every kind of count and of operator. CALL_CYCLE have every pairing of the two. */
enum { COUNT_KINDS = 7, CALL_CYCLE = 28 };

typedef struct {
    words data, expected;
    int *counts, *displacements; /* in items of the type */
} drawn_buffer;

typedef struct {
    int number, rank; /* all else follows from these */
    call_shape shape; /* in pairs of words */
    call_arguments arguments;
    drawn_buffer input, output;
} drawn_call;

/* Only one call at a time may be under way, since an MPI operator gets no argument of its user's. */
drawn_call call_draw(const collective *which, MPI_Comm comm, int number);

/* Such an operator claims to commute and does not. libcoll gives all ranks one result even so; a library need not. */
bool call_misstates_its_operator(int number);

/* Collective. NULL if this rank's buffers are right. */
const char *call_fault(drawn_call *call);

void call_free(drawn_call *call);

#endif
