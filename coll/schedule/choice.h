/* An algorithm's row in a collective's list, and its names: NAME or NAME:KEY=VALUE:KEY=VALUE. */
#ifndef COLL_SCHEDULE_CHOICE_H
#define COLL_SCHEDULE_CHOICE_H

#include "schedule/schedule.h"

enum { MAX_PARAMETERS = 7, MAX_VALUE_LENGTH = 80, MAX_NAME_LENGTH = 256, MAX_LIST_LENGTH = 20 };

typedef enum { NEEDS_COMMUTATIVE = 1, NEEDS_TORUS = 2 } restriction;

typedef struct {
    const char *name;
    const char *fallback; /* the default, as a user would write it */
    const char *help;
    int64_t least, most;                          /* of a number, which may end in KiB, MiB or GiB */
    bool list;                                    /* numbers joined by '-' */
    bool (*check)(const char *text, reason *why); /* for a value with a syntax of its own */
    bool rarely_set;                              /* names leave it out while it has its default */
} parameter;

typedef struct {
    char text[MAX_VALUE_LENGTH];
    int count;
    int64_t numbers[MAX_LIST_LENGTH];
} argument;

/* Any schedule may have it; the builder applies it. */
#define IN_FLIGHT_PARAMETER                                                           \
    {"in_flight",                                                                     \
     "2",                                                                             \
     "the most messages under way between two ranks, rounded down to a power of two", \
     .least = 1,                                                                      \
     .most = MOST_IN_FLIGHT,                                                          \
     .rarely_set = true}

typedef struct algorithm algorithm;
typedef struct direct_call direct_call; /* runtime/direct.h */

/* An algorithm with a value for each of its parameters, in the catalog's order. */
typedef struct {
    const algorithm *algorithm;
    const collective *collective;
    uint64_t key; /* a hash of all the rest, which is the same in every process */
    argument arguments[MAX_PARAMETERS];
} choice;

struct algorithm {
    const char *name;
    const char *summary;
    unsigned needs;
    bool on_request; /* it never wins, so a study tries it only when --algorithms selects it */
    parameter parameters[MAX_PARAMETERS];
    bool (*serves)(const choice *chosen, call_shape call, reason *why); /* if the parameters restrict it further */
    /* One of the two. A direct function learns sizes from messages, and returns an MPI error. */
    void (*schedule)(schedule *s, const choice *chosen);
    int (*direct)(const direct_call *call);
    const struct tree_family *tree; /* for those that run along trees: patterns/trees/family.h */
};

bool choice_parse(const collective *which, const char *name, choice *chosen, reason *why);

/* The name with every parameter, but those that are rarely set and have their defaults. */
void choice_name(const choice *chosen, char name[MAX_NAME_LENGTH]);

bool choice_serves(const choice *chosen, const layout *where, call_shape call, reason *why);

/* The steps of one rank or of ALL_RANKS. NULL if they hold more than `message_limit` messages, unless that is 0. */
schedule *choice_schedule(const choice *chosen, const layout *where, call_shape call, int rank, int64_t message_limit);

/* One rank's steps, from patterns that are kept for later calls. */
schedule *choice_own_schedule(const choice *chosen, const layout *where, call_shape call, int rank,
                              pattern_cache *patterns);

/* By the parameter's name. Patterns serve algorithms that lack some of their parameters: those give NULL or
 * `otherwise`. */
const argument *choice_argument(const choice *chosen, const char *name);
int64_t choice_value(const choice *chosen, const char *name, int64_t otherwise);

static inline int64_t choice_number(const choice *chosen, int index) { return chosen->arguments[index].numbers[0]; }

/* A list's last item repeats. */
static inline int64_t argument_item(const argument *list, int item)
{
    return list->numbers[LESSER(item, list->count - 1)];
}

#endif
