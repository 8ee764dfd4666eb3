/* The algorithms that an MPI library can be told to run, and how Open MPI's rules name them. */
#ifndef COLLSIM_COLLECTIVES_NATIVES_H
#define COLLSIM_COLLECTIVES_NATIVES_H

#include "schedule/collective.h"

typedef struct native {
    const char *name;
    const char *model; /* the candidate that sends the same messages, and is timed in its place */
    bool needs_commutative;
    bool never_named;     /* the library may choose it, but no export does. Its model need only be close. */
    int id, fan, segment; /* Open MPI's numbers for it */
    /* If the model depends on the call. It gives NULL where this should not be chosen. */
    const char *(*model_at)(const struct native *self, const call_shape *call);
} native;

/* Its model for this call, or NULL. */
const char *native_model(const native *it, const call_shape *call);

/* A `model_at` for Open MPI's Rabenseifner, which runs the linear algorithm where a member would get no element. */
const char *native_unless_too_short_to_halve(const native *self, const call_shape *call);

/* What Open MPI compares with a rule's size. */
typedef enum {
    BLOCK_SIZE,
    TOTAL_SIZE, /* of all ranks' blocks */
    ANY_SIZE    /* nothing that grows with the count, so one rule must serve all */
} openmpi_size;

typedef struct {
    int id;                /* of the collective, in the rules of the `tuned` component */
    const native *natives; /* NULL if it gets no rules. Of equals, the first is chosen. */
    openmpi_size size;
    const char *hazard; /* why it gets none, if Open MPI would take them */
} openmpi_facts;

/* With any rule for such a call, 4.1 to 6.0 take its size from the send type, even where MPI ignores that. */
#define OPENMPI_READS_IGNORED_TYPE "with rules for it, Open MPI reads a send type that MPI ignores, and can crash"

#endif
