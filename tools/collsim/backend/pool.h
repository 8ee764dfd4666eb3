/* Runs trials on fork servers, a few at a time and within a memory limit. Whatever ends one becomes its measurement. */
#ifndef COLLSIM_BACKEND_POOL_H
#define COLLSIM_BACKEND_POOL_H

#include "backend/backend.h"
#include "simgrid/fork_server.h"

typedef struct pool pool;

/* How a trial uses the one server that has built SMPI's communicators by host. */
typedef enum {
    NO_HOST_SETUP,
    SHARES_HOST_SETUP, /* it runs there, which can change how ties are broken */
    REPEATS_HOST_SETUP /* it builds its own, once that server has shown that this ends, and what it costs */
} host_setup_use;

typedef struct {
    int64_t priority, memory;
    host_setup_use host_setup;
    bool needs_no_ranks;
    measurement_handler *take_measurement; /* either this, */
    answer_handler *take_answer;           /* or this and a task */
    server_task task;
    void *user;
} pool_order;

/* The timeout is for building the communicators by host. */
pool *pool_new(const server_plan *plan, int jobs, int64_t memory, double timeout);
void pool_free(pool *p);

void pool_submit(pool *p, const trial *t, const pool_order *order);
bool pool_wait(pool *p, GError **error);

#endif
