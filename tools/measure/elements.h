/* The datatypes and operators that a study can choose, and test data for them. */
#ifndef COLLSIM_MEASURE_ELEMENTS_H
#define COLLSIM_MEASURE_ELEMENTS_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    MPI_Datatype handle;
    int size;
    bool floating;
} element_type;

typedef enum { SUMMANDS, FACTORS, MOSTLY_ONES, MOSTLY_ZEROS, ANY_BITS } operand_kind;

typedef struct {
    const char *name;
    MPI_Op handle; /* MPI_OP_NULL for the one that does not commute */
    operand_kind operands;
    bool commutative, needs_integers;
} reduction;

/* Each ends with a row that has no name. */
extern const element_type element_types[];
extern const reduction reductions[];

/* Values whose reduction over `ranks` is exact in any order, and depends on every rank. Without an operator,
 * `op` is NULL, and no byte equals the one before it. */
void elements_fill(void *data, int64_t count, const element_type *type, const reduction *op, int ranks, int64_t seed);

/* inout = in ⊕ inout. It does not call MPI, whose arithmetic is on trial and, in a simulation, takes time. */
void elements_reduce(const void *in, void *inout, int count, const element_type *type, const reduction *op);

typedef struct {
    char text[32];
} element_text;

element_text element_as_text(const element_type *type, const void *element);

#endif
