/* SMPI's own algorithms, and its models of four MPI libraries' choices among them. */
#ifndef COLLSIM_RUNNER_BUILTINS_H
#define COLLSIM_RUNNER_BUILTINS_H

#include "schedule/schedule.h"

#define BUILTIN_PREFIX "smpi:"

typedef enum {
    SELECTOR = 1,       /* a library's whole choice, of the collectives that its algorithms call too */
    HOST_AWARE = 2,     /* its first call builds communicators by host, with p² messages */
    OWN_ARITHMETIC = 4, /* never calls the operator */
    LONG_RING = 8,      /* twice round a ring of all ranks, or if it is host-aware of their leaders */
    HOST_AWARE_IF_SHORT = 16,
    POWERS_OF_TWO = 32, /* it throws on other rank counts */
    STRAGGLER = 64,     /* often slow to simulate and never pruned, so the others do not wait for it */
} builtin_trait;

typedef struct {
    const collective *collective;
    const char *name; /* with the prefix */
    const char *summary;
    unsigned traits;
    int all_to_all_phases; /* in each, every rank sends a pth of the data to every other */
} builtin;

/* Ends with a row that has no name. */
extern const builtin builtins[];

const builtin *builtin_find(const collective *which, const char *name);

/* Roughly the wall seconds to simulate one that is known to be slow to simulate; else 0. */
double builtin_effort(const builtin *chosen, int ranks);

/* The built-in that it hands this whole call to, or NULL. */
const char *builtin_fallback(const builtin *chosen, int ranks, int64_t bytes);

/* Whether it is worth starting from a simulation that has built the communicators by host. */
bool builtin_shares_setup(const builtin *chosen, int64_t bytes);

/* Makes the running simulation's MPI call use it. */
void builtin_select(const builtin *chosen);

#endif
