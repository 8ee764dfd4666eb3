#include "backend/simulator.h"

#include "backend/pool.h"
#include "collectives/facts.h"
#include "model/bound.h"
#include "simgrid/communicators.h"
#include "simgrid/self_check.h"
#include "support/memfile.h"
#include "support/problem.h"

#include <math.h>

enum { PROCESS_BYTES = 64 << 20, RANK_BYTES = 64 << 10 };

typedef struct {
    backend base;
    backend_setup setup;
    fabric *fabric;
    char *platform_file, *hostfile;
    GStrv options;
    pool *pool;
    GHashTable *playing; /* a set of played_trial */
} simulator;

/* Kept in case the player cannot time it. */
typedef struct {
    simulator *simulator;
    trial *trial;
    int64_t priority;
    measurement_handler *handle;
    void *user;
} played_trial;

int64_t simulator_base_memory(int ranks) { return PROCESS_BYTES + (int64_t)ranks * RANK_BYTES; }

/* How often a trial holds its volume, with the scratch of the hungriest algorithms. */
static double copies_of_payload(const trial *t)
{
    const collective *which = trial_collective(t);
    bool funnels = which->has_root && has_block_per_rank(which);
    if (which->has_operator)
        return 4 + t->in_place;
    if (funnels && !collective_is_uneven(which))
        return 2 + log2(t->ranks) / 2; /* a binomial tree holds half of the blocks on each of its levels */
    return 3 + (t->shared_bytes > 0);
}

static int64_t memory_for(const trial *t, bool real_data)
{
    double payload = real_data ? copies_of_payload(t) * trial_volume(t) : 0;
    return simulator_base_memory(t->ranks) + (int64_t)fmin(payload, 0x1p62);
}

static bool fits(const backend *self, const trial *t)
{
    return memory_for(t, true) <= ((const simulator *)self)->setup.memory;
}

static const builtin_set *builtins_of(const collective *which) { return &facts_of(which)->builtins; }

static host_setup_use host_setup_for(const trial *t)
{
    const builtin_set *set = builtins_of(trial_collective(t));
    const builtin *chosen = builtin_find(set, t->algorithm);
    if (!chosen || t->exact || t->ranks > MOST_RANKS_WITH_TRUE_SETUP || !builtin_is_host_aware(chosen, t->bytes))
        return NO_HOST_SETUP;
    if (!builtin_changes_setup(chosen))
        return SHARES_HOST_SETUP;
    /* One that is run in detail has run before, so its set-up is known to end. */
    return t->detailed ? NO_HOST_SETUP : REPEATS_HOST_SETUP;
}

static void submit_as_it_is(simulator *s, const trial *t, int64_t priority, measurement_handler *handle, void *user)
{
    bool is_played = t->timed_by == TIMED_BY_PLAYER, is_own = kind_of_name(t->algorithm) == LIBCOLL;
    pool_order order = {.priority = priority,
                        .memory = memory_for(t, trial_checks(t) && !is_played),
                        .host_setup = host_setup_for(t),
                        .needs_no_ranks = is_played && is_own,
                        .take_measurement = handle,
                        .user = user};
    /* A schedule with more messages than fit in the cutoff need not be built to its end. */
    g_autofree trial *limited = trial_copy(t);
    int64_t within_cutoff =
        t->cutoff_s > 0 ? bound_messages_within(s->fabric, t->cutoff_s + trial_mean_last_arrival(t)) : 0;
    if (within_cutoff > 0 && (t->message_limit == 0 || within_cutoff < t->message_limit))
        limited->message_limit = within_cutoff;
    pool_submit(s->pool, limited, &order);
}

static void played_trial_free(void *item)
{
    free(((played_trial *)item)->trial);
    g_free(item);
}

/* Only the full simulation may say that a candidate fails. */
static void take_played(measurement *m, void *user)
{
    played_trial *played = user;
    played->trial->timed_by = TIMED_BY_SMPI;
    if (m->status == STATUS_OK || m->status == STATUS_PRUNED || m->status == STATUS_TIMEOUT)
        played->handle(m, played->user);
    else
        submit_as_it_is(played->simulator, played->trial, played->priority, played->handle, played->user);
    g_hash_table_remove(played->simulator->playing, played);
}

static void submit(backend *self, const trial *t, int64_t priority, measurement_handler *handle, void *user)
{
    simulator *s = (simulator *)self;
    if (t->timed_by != TIMED_BY_PLAYER) {
        submit_as_it_is(s, t, priority, handle, user);
        return;
    }
    played_trial *played = g_new(played_trial, 1);
    *played = (played_trial){s, trial_copy(t), priority, handle, user};
    g_hash_table_add(s->playing, played);
    submit_as_it_is(s, t, priority, take_played, played);
}

static void run_question(void *net, const trial *t, const server_task *task, FILE *answer)
{
    ((model_question *)task->function)(net, t, task->data, answer);
}

static void ask_model(backend *self, const trial *t, int64_t priority, model_question *question, const void *data,
                      answer_handler *handle, void *user)
{
    pool_order order = {.priority = priority,
                        .memory = memory_for(t, false),
                        .needs_no_ranks = true,
                        .task = {run_question, (any_function *)question, data},
                        .take_answer = handle,
                        .user = user};
    pool_submit(((simulator *)self)->pool, t, &order);
}

static bool wait_for_pool(backend *self, GError **error) { return pool_wait(((simulator *)self)->pool, error); }

static void close_simulator(backend *self)
{
    simulator *s = (simulator *)self;
    g_clear_pointer(&s->pool, pool_free);
    g_clear_pointer(&s->fabric, fabric_free);
    g_clear_pointer(&s->platform_file, memfile_free);
    g_clear_pointer(&s->hostfile, memfile_free);
    g_hash_table_unref(s->playing);
    g_strfreev(s->options);
    g_free(s);
}

static void preload(void *net) { fabric_preload(net); }

static const network_model *network_to_play_on(void *context)
{
    const fabric *net = context;
    return net->exact && net->playable ? &net->model : NULL;
}

static double lower_bound(void *net, const trial *t, int draw, const schedule *steps)
{
    return steps ? bound_of_schedule(net, steps, t, draw)
                 : fmax(0, bound_of_messages(net, t->message_limit) - trial_last_arrival(t, draw));
}

backend *simulator_open(const backend_setup *setup, GError **error)
{
    g_autofree char *fault = simgrid_self_check();
    if (fault) {
        failure(error, "%s", fault);
        return NULL;
    }
    simulator *s = g_new0(simulator, 1);
    s->base = (backend){submit, ask_model, wait_for_pool, fits, builtins_of, close_simulator};
    s->setup = *setup;
    s->playing = g_hash_table_new_full(NULL, NULL, played_trial_free, NULL);
    g_autofree char *hosts = placement_hostfile(setup->placement, setup->machine);
    s->platform_file = memfile_new(machine_xml(setup->machine), error);
    s->hostfile = s->platform_file ? memfile_new(hosts, error) : NULL;
    if (!s->hostfile) {
        close_simulator(&s->base);
        return NULL;
    }
    s->options = machine_simgrid_options(setup->machine);
    s->fabric = fabric_new(setup->machine, setup->placement, setup->layout, setup->costs);
    server_plan plan = {.platform = s->platform_file,
                        .hostfile = s->hostfile,
                        .options = s->options,
                        .layout = setup->layout,
                        .costs = setup->costs,
                        .plugins = setup->plugins,
                        .builtins_of = builtins_of,
                        .trace = setup->trace,
                        .verbose = setup->verbose,
                        .when_loaded = preload,
                        .lower_bound = lower_bound,
                        .network_to_play_on = network_to_play_on,
                        .context = s->fabric};
    s->pool = pool_new(&plan, setup->jobs, setup->memory, setup->timeout_s);
    return &s->base;
}
