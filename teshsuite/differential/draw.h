/* A call of any collective, drawn from a seed. What MPI lets differ between ranks does: type maps, displacements,
 * MPI_BOTTOM and the binding. Arguments that MPI ignores hold nonsense. */
#ifndef COLLSIM_TEST_DRAW_H
#define COLLSIM_TEST_DRAW_H

#include "machines.h"
#include "runtime/arguments.h"

enum { MOST_RANKS = 16 };

typedef struct {
    char *memory; /* whole pages, with margins and gaps */
    size_t bytes;
    int counts[MOST_RANKS], displacements[MOST_RANKS];
    MPI_Datatype made_type; /* to free, or MPI_DATATYPE_NULL */
} drawn_side;

typedef struct {
    const collective *collective;
    call_arguments arguments;
    drawn_side input, output;
    bool owns_op;
    size_t left_open[2]; /* the bytes of the output, from and to, of which MPI promises nothing */
    char words[120];
} drawn_call;

/* Equal seeds give equal calls, on buffers of their own. */
void draw_call(drawn_call *call, const collective *which, MPI_Comm comm, uint64_t seed);
void drawn_call_free(drawn_call *call);

#endif
