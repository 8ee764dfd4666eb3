/* A fork server is a simulation that has loaded the platform and started its ranks, and then forks once for each
 * request. Its children share that set-up and nothing else. All of them die with the process that started it. */
#ifndef COLLSIM_SIMGRID_FORK_SERVER_H
#define COLLSIM_SIMGRID_FORK_SERVER_H

#include "estimate/network.h"
#include "measure/measurement.h"
#include "measure/plugin.h"
#include "measure/trial.h"
#include "simgrid/builtins.h"
#include "simgrid/costs.h"
#include "simgrid/message_trace.h"

#include <glib.h>

typedef struct {
    const char *platform, *hostfile; /* paths */
    char *const *options;            /* SimGrid's */
    const layout *layout;
    const machine_costs *costs;
    const GPtrArray *plugins; /* may be NULL */
    const builtin_set *(*builtins_of)(const collective *which);
    message_trace *trace; /* for every message of a detailed trial, or NULL */
    bool host_aware;      /* also builds SMPI's communicators by host */
    bool without_ranks;   /* serves only tasks and played schedules */
    bool verbose;         /* keeps SimGrid's warnings and backtraces */

    /* These run with the platform loaded. The schedule is NULL if it passed the trial's message limit. */
    void (*when_loaded)(void *context);
    double (*lower_bound)(void *context, const trial *t, int draw, const schedule *steps);
    const network_model *(*network_to_play_on)(void *context); /* NULL if the player has no model of the platform */
    void *context;
} server_plan;

/* Runs in a child in place of the trial. What it points to must be older than the server. */
typedef struct server_task {
    void (*run)(void *context, const trial *t, const struct server_task *self, FILE *answer);
    any_function *function; /* these two are for `run` */
    const void *data;
} server_task;

/* The descriptors are files that the server has inherited. */
typedef struct {
    int ticket;
    int trial_file, answer_file, log_file;
    server_task task;    /* or zeros, for a measurement */
    double host_setup_s; /* what the communicators by host take to build, if a server has found that out; else NAN */
} server_request;

enum { SERVER_READY = -1 };

typedef struct {
    int ticket; /* or SERVER_READY */
    int wait_status;
    double host_setup_s; /* of a host-aware server that is ready */
} server_reply;

/* Starts SimGrid in this process, which runs main() on each rank. Returns only if ranks are left waiting for ever. */
void fork_server_start(const server_plan *wanted, int pool_socket);
const server_plan *fork_server_plan(void);

/* Reads requests and writes replies until the channel closes. It returns in a child, for each trial to be measured. */
const trial *fork_server_serve(double host_setup_s);
const server_request *fork_server_request(void);

/* In a child: writes its answer and ends it. */
_Noreturn void fork_server_answer(measurement m);

/* Makes this process die when its parent does, and after `timeout` wall seconds unless that is 0. */
void limit_lifetime(int parent, double timeout);

#endif
