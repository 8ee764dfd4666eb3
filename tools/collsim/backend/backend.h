/* A back end takes trials and gives measurements, for one placement of ranks on one machine. */
#ifndef COLLSIM_BACKEND_BACKEND_H
#define COLLSIM_BACKEND_BACKEND_H

#include "measure/measurement.h"
#include "measure/trial.h"
#include "model/fabric.h"
#include "simgrid/builtins.h"
#include "simgrid/message_trace.h"

/* All that it points to outlives the back end. */
typedef struct {
    const machine *machine;
    const machine_costs *costs;
    const placement *placement;
    const layout *layout;
    const GPtrArray *plugins; /* measure/plugin.h; may be NULL */
    struct race *race;        /* race/race.h; only for a real machine */
    message_trace *trace;     /* for every message of a detailed trial, or NULL */
    int jobs;                 /* trials at a time */
    int64_t memory;           /* for all of them together */
    double timeout_s;         /* for one */
    bool verbose;
} backend_setup;

typedef struct backend backend;
typedef backend *backend_opener(const backend_setup *setup, GError **error);

/* The handler may take the measurement's arrays over, and leave zeros. */
typedef void measurement_handler(measurement *m, void *user);

/* Runs where the cost model is at hand, which may be another process. `data` must not change after the back end has
 * first waited. */
typedef void model_question(fabric *net, const trial *t, const void *data, FILE *answer);

/* Gets what the question wrote; or NULL, and why there is no answer. */
typedef void answer_handler(FILE *answer, const char *cause, void *user);

struct backend {
    /* Both copy the trial. Higher priorities start first. Handlers run inside `wait`, and may submit more. */
    void (*submit)(backend *self, const trial *t, int64_t priority, measurement_handler *handle, void *user);
    void (*ask_model)(backend *self, const trial *t, int64_t priority, model_question *question, const void *data,
                      answer_handler *handle, void *user);

    /* Starts what can start, and waits until something ends. False if nothing at all can be measured. */
    bool (*wait)(backend *self, GError **error);

    /* Whether the trial's real data fit in memory. */
    bool (*fits)(const backend *self, const trial *t);

    /* The MPI library's own algorithms. */
    const builtin_set *(*builtins_of)(const collective *which);

    /* Drops the trials that have not ended. */
    void (*close)(backend *self);

    /* A real machine times a point's candidates side by side, drops losers itself, and has no floor. */
    bool is_real;
};

#endif
