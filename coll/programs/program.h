/* What the example programs share: arguments, timing and the verdict. */
#ifndef COLL_PROGRAMS_PROGRAM_H
#define COLL_PROGRAMS_PROGRAM_H

#include <coll/coll.h>
#include <stdbool.h>
#include <stdint.h>

enum { ROOT = 0, EXIT_BAD_INPUT = 2 };

/* Both lists are one allocation. */
typedef struct {
    int *counts, *displacements;
} block_list;

typedef struct {
    coll_context *context;
    const char *algorithm;
    int64_t bytes; /* a rank */
    int rank, ranks;
    bool uneven;
    void *send, *receive;
    block_list sent, received;
} program_state;

typedef struct {
    const char *name;
    int64_t unit;                                /* the size must be a multiple of it; 0 if there is no data */
    void (*prepare)(program_state *state);       /* allocates and fills the buffers; may be NULL */
    int (*call)(program_state *state);           /* returns an MPI error */
    bool (*correct)(const program_state *state); /* on this rank; may be NULL */
    bool uneven;
} program;

/* Reads ALGORITHM BYTES, calls the collective twice, and prints the verdict and the second call's time. */
int program_main(const program *collective, int argc, char **argv);

/* Zeroed memory, or the job aborts. */
void *program_allocate(int64_t bytes);

#endif
