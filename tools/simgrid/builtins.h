/* SMPI's own algorithms, and its models of four MPI libraries' choices among them. Each collective lists its own. */
#ifndef COLLSIM_SIMGRID_BUILTINS_H
#define COLLSIM_SIMGRID_BUILTINS_H

#include "schedule/schedule.h"

typedef enum {
    SELECTOR = 1,       /* a library's whole choice, of the collectives that its algorithms call too */
    HOST_AWARE = 2,     /* its first call may build communicators by host, with p² messages */
    OWN_ARITHMETIC = 4, /* never calls the operator */
    LONG_RING = 8,      /* twice round a ring of all ranks, or if it is host-aware of their leaders */
    STRAGGLER = 16,     /* often slow to simulate and never pruned, so the others do not wait for it */
    ALL_AT_ONCE = 32,   /* the ranks post all their blocks for each other together */
} builtin_trait;

typedef struct {
    const char *name; /* with the prefix */
    const char *summary;
    unsigned traits;
    int all_to_all_phases;    /* in each, every rank sends a pth of the data to every other */
    int64_t host_aware_below; /* if not 0, it is HOST_AWARE only for fewer bytes than this */
    /* How it would overrun its own arrays on these ranks, or NULL. May be NULL. */
    const char *(*lacks_room)(const layout *where);
    /* A built-in that runs the very same code at this point and has no such twin itself, or NULL. May be NULL. */
    const char *(*falls_back_on)(int ranks, int64_t bytes);
} builtin;

typedef struct {
    const builtin *rows; /* ended by one with no name. Of several with the same time, the first is named. */
    const char *setting; /* SimGrid's key for choosing among them; NULL if there is no choice */
} builtin_set;

/* NULL if it has none of that name. */
const builtin *builtin_find(const builtin_set *set, const char *name);

/* How many simultaneous messages would take so many wall seconds to simulate. */
int64_t builtin_most_messages(int ranks, double effort_s);

/* Whether it has a flow between every two ranks at some time. */
static inline bool builtin_floods(const builtin *chosen)
{
    return chosen->all_to_all_phases || chosen->traits & ALL_AT_ONCE;
}

bool builtin_is_host_aware(const builtin *chosen, int64_t bytes);

/* Whether choosing it changes the code that builds the communicators by host. That code may then leave messages behind
 * or hang, so the built-in cannot start from communicators that were built without it. */
bool builtin_changes_setup(const builtin *chosen);

/* Makes the running simulation's MPI call use it, in place of the one before. */
void builtin_select(const builtin_set *set, const builtin *chosen);

#endif
