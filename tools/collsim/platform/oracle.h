/* Asks SimGrid. It starts only once in a process and aborts on errors, so it runs in a child. */
#ifndef COLLSIM_PLATFORM_ORACLE_H
#define COLLSIM_PLATFORM_ORACLE_H

#include "platform/machine.h"

/* Runs in the child, with the platform loaded, and appends what the parent is to get. */
typedef void oracle_question(const machine *m, const void *data, GString *answer);

/* With no question, this only tries whether SimGrid loads the platform. */
GString *oracle_ask(const machine *m, oracle_question *question, const void *data, GError **error);

/* Whether SimGrid loads the platform with these KEY:VALUE settings on its command line. */
bool oracle_try_settings(const machine *m, char **settings, GError **error);

typedef struct {
    const char *name; /* the same pointer for the same link */
    double latency, bandwidth;
    bool is_shared; /* not a FATPIPE */
} hop;

/* For questions: fills `hops` with the route between two hosts. False if there is none. */
bool oracle_route(const machine *m, int from, int to, GArray *hops, double *latency);

bool oracle_host_is_on(const machine *m, int host);

#endif
