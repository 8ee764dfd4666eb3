/* A job line as mpiexec takes it: `OPTIONS -n 1 ./a ARGUMENTS : -n 2 ./b ARGUMENTS`. */
#ifndef COLLSIM_PLACEMENT_APPLICATIONS_H
#define COLLSIM_PLACEMENT_APPLICATIONS_H

#include <glib.h>

typedef struct {
    int first_rank;
    int ranks;   /* 0 for a lone application without -n, which takes every slot */
    char **argv; /* the program and its arguments; may be empty */
} application;

/* Gives the applications. The options of `context`, to which this adds -n, go before the first program. */
GArray *applications_parse(GOptionContext *context, int argc, char **argv, GError **error);
int applications_ranks(const GArray *applications);

/* "0-3,8", from rising ranks. */
char *format_ranks(const int *ranks, int count);

#endif
