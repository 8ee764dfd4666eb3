/* Programs that are correct without the drop-in, each of which once broke with one. */
#ifndef COLLSIM_TEST_SCENE_H
#define COLLSIM_TEST_SCENE_H

#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(condition) \
    ((condition)         \
         ? (void)0       \
         : (printf("%s:%d: rank %d: not %s\n", __FILE__, __LINE__, rank, #condition), fflush(stdout), abort()))

extern int rank, ranks;
extern char *program;

typedef struct {
    const char *name;
    void (*play)(void);
} scene;

/* Each ends with one that has no name. */
extern const scene argument_scenes[], communicator_scenes[], drifting_scenes[];

/* Checks one small allreduce. */
void sum_on(MPI_Comm comm, int value);

#endif
