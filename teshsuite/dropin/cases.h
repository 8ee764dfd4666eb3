/* Calls of a collective on real data, and the check of each. Plain MPI: the caller says who serves the call. */
#ifndef COLLSIM_TEST_CASES_H
#define COLLSIM_TEST_CASES_H

#include <mpi.h>
#include <stdbool.h>

/* MPI's signatures. */
typedef struct {
    int (*allreduce)(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
    int (*gather)(const void *, int, MPI_Datatype, void *, int, MPI_Datatype, int, MPI_Comm);
    int (*gatherv)(const void *, int, MPI_Datatype, void *, const int *, const int *, MPI_Datatype, int, MPI_Comm);
} provider;

/* Any COUNT_KINDS cases in a row have every kind of count and of operand. CASE_CYCLE have every pairing of the two. */
enum { COUNT_KINDS = 7, CASE_CYCLE = 42 };

typedef struct {
    const provider *by;
    MPI_Comm comm;
    int number; /* all else follows from it */
} test_case;

typedef struct {
    int status;
    const char *fault; /* NULL if this rank's buffers are right */
} case_result;

bool case_commutes(int number);
case_result case_allreduce(test_case c);
case_result case_gather(test_case c);
case_result case_gatherv(test_case c);

#endif
