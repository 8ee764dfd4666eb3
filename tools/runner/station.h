/* A station is a simulation that has loaded the platform and started its ranks, and then forks once for each job.
 * Jobs share that set-up and nothing else. A station and its jobs die with the process that started it. */
#ifndef COLLSIM_RUNNER_STATION_H
#define COLLSIM_RUNNER_STATION_H

#include "runner/job.h"
#include "runner/plugin.h"
#include "simgrid/costs.h"

typedef struct {
    const char *platform, *hostfile; /* paths */
    char *const *options;            /* SimGrid's */
    const layout *layout;
    const GPtrArray *plugins;
    bool host_aware; /* also builds SMPI's communicators by host */
    bool verbose;    /* keeps SimGrid's warnings and backtraces */
    double timeout;  /* wall seconds for the set-up */
    void (*when_loaded)(void *context);
    void *context;
    const machine_costs *costs;
} station_plan;

/* The descriptors are files that the station has inherited. */
typedef struct {
    int ticket;
    int outcome_file, log_file;
    job job;
} station_request;

enum { STATION_READY = -1 };

typedef struct {
    int ticket; /* or STATION_READY */
    int wait_status;
} station_reply;

/* Runs in a forked process. Reads requests and writes replies on the descriptor until it closes. */
_Noreturn void station_run(const station_plan *wanted, int channel_fd);

/* For the ranks: serves requests, and returns in a child for each one. */
const job *station_serve(void);
const station_plan *station_current(void);

/* Writes the job's outcome and ends its process. */
_Noreturn void station_conclude(json_t *outcome);

/* Makes this process die when its parent does, and after `timeout` wall seconds unless that is 0. */
void limit_lifetime(int parent, double timeout);

#endif
