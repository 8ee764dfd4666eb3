/* Asks SimGrid about a platform. SimGrid starts only once in a process and aborts on errors, so it runs in a child. */
#ifndef COLLSIM_SIMGRID_QUERY_H
#define COLLSIM_SIMGRID_QUERY_H

#include "simgrid/routes.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *xml;
    char **options; /* for SimGrid's command line */
    /* Runs in the child, with the platform loaded, and appends what the parent is to get. */
    void (*question)(const void *data, GString *answer);
    const void *data;
} simgrid_query;

typedef struct {
    enum { SIMGRID_ANSWERED, SIMGRID_REFUSED, SIMGRID_KILLED, SIMGRID_NOT_STARTED } status;
    GString *answer;
    char *cause; /* the first line of SimGrid's complaint, or the system's reason for not starting it */
    guint line;  /* of the XML, if the complaint names one; else 0 */
} simgrid_reply;

simgrid_reply simgrid_ask(const simgrid_query *query);
void simgrid_reply_clear(simgrid_reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(simgrid_reply, simgrid_reply_clear)

/* For questions. Fills `hops` with the route between two hosts; false if there is none. */
bool simgrid_route(const char *from, const char *to, GArray *hops, double *latency);
bool simgrid_host_is_on(const char *host);

#endif
