/* What the example programs share: arguments, timing and the verdict. */
#ifndef COLL_PROGRAMS_PROGRAM_H
#define COLL_PROGRAMS_PROGRAM_H

#include <coll/coll.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    coll_context *context;
    const char *algorithm;
    int64_t bytes; /* a rank */
    int rank, ranks;
    void *send, *receive;
} program_state;

typedef struct {
    const char *name;
    int64_t unit;                                /* the size must be a multiple of it */
    void (*prepare)(program_state *state);       /* allocates and fills the buffers */
    int (*call)(program_state *state);           /* returns an MPI error */
    bool (*correct)(const program_state *state); /* on this rank */
} program;

/* Reads ALGORITHM BYTES, calls the collective twice, and prints the verdict and the second call's time. */
int program_main(const program *collective, int argc, char **argv);

/* Zeroed memory, or the job aborts. */
void *program_allocate(int64_t bytes);

#endif
