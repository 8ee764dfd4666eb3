/* SimGrid queries about a machine: simgrid/query.h with hosts by number, and errors that point into the user's files.
 */
#ifndef COLLSIM_PLATFORM_CHECK_QUERY_H
#define COLLSIM_PLATFORM_CHECK_QUERY_H

#include "platform/read/machine.h"
#include "simgrid/query.h"

/* Runs in a child process that has the platform loaded, and appends what the parent is to get. */
typedef void machine_question(const machine *m, const void *data, GString *answer);
GString *machine_query(const machine *m, machine_question *question, const void *data, GError **error);

/* Whether SimGrid loads the platform, with these KEY:VALUE settings on its command line. The list may be NULL. */
bool machine_try_in_simgrid(const machine *m, char **settings, GError **error);

/* For questions. The route is an array of simgrid_hop; false if there is none. */
bool query_route(const machine *m, int from, int to, GArray *hops, double *latency);
bool query_host_is_on(const machine *m, int host);

#endif
