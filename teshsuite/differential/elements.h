/* Predefined types with the operators that take them, and values on which every order of reducing agrees. */
#ifndef COLLSIM_TEST_ELEMENTS_H
#define COLLSIM_TEST_ELEMENTS_H

#include "machines.h"

#include <mpi.h>

typedef struct {
    const char *name;
    MPI_Datatype type;
    int extent;
    void (*set)(void *element, int value, int index); /* it leaves padding alone */
    MPI_Op operators[6];
} element;

const element *draw_element(dice *d);
MPI_Op draw_operator(dice *d, const element *of);

/* For a user's operators: pairs of unsigned words, `extent` bytes apart, which it finds from their type. */
extern const element word_element;
MPI_Op make_operator(bool commutes);

#endif
