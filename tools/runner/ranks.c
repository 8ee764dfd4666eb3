#include "runner/ranks.h"

#include "core/prover.h"
#include "runner/builtins.h"
#include "runner/driver.h"
#include "runner/events.h"
#include "runner/payload.h"
#include "runner/station.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <simgrid/semaphore.h>
#include <string.h>

/* Calls start at multiples of this, long after whatever came before has died down. */
enum { PERIOD_S = 1000, MOST_RANKS_NAMED = 6 };

static struct {
    int arrived, finished;
    double first_call, second_call; /* of the warm-up */
    double start;                   /* of the next call; 0 until there is a job */
    sg_sem_t *planned;              /* by rank: released for each call. The last call ends the process. */
    int calls_left;
    double untimed_call;
    double *finish; /* by rank; negative while it runs */
    trial trial;
    schedule *steps;
    bool own; /* libcoll's, not SMPI's */
    int wrong_rank;
    reason wrong;
} run;

static double next_period(void) { return PERIOD_S * fmax(2, floor(simgrid_get_clock() / PERIOD_S) + 1); }

static void keep_operand(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)count, (void)type;
}

/* For an operator that does not commute, MPICH's selector builds the communicators and then leaves them unused. */
static void build_host_communicators(void)
{
    MPI_Op op;
    MPI_Op_create(keep_operand, false, &op);
    builtin_select(builtin_find(ALLREDUCE, "smpi:mpich"));
    double began = simgrid_get_clock();
    MPI_Allreduce(&(int){0}, &(int){0}, 1, MPI_INT, op, MPI_COMM_WORLD);
    run.first_call = fmax(run.first_call, simgrid_get_clock() - began);
    sg_actor_sleep_until(began = PERIOD_S);
    MPI_Allreduce(&(int){0}, &(int){0}, 1, MPI_INT, op, MPI_COMM_WORLD);
    run.second_call = fmax(run.second_call, simgrid_get_clock() - began);
}

static _Noreturn void conclude_pruned(double bound, const char *how)
{
    json_t *outcome = outcome_new("pruned", "%s", how);
    json_object_set_new(outcome, "bound_s", json_real(bound));
    station_conclude(outcome);
}

static void watch_clock(int argc, char **argv)
{
    (void)argc, (void)argv;
    sg_actor_sleep_until(run.start + run.trial.job->cutoff);
    conclude_pruned(run.trial.job->cutoff, "still running at bound_s");
}

/* Builds the schedule once for all ranks, and ends the job here if that shows it to be slower than its cutoff. */
static void prepare_own(const job *j)
{
    const layout *where = station_current()->layout;
    call_shape call = variant_shape(&j->variant, j->bytes);
    choice chosen;
    reason why;
    if (!choice_parse(call.collective, j->algorithm, &chosen, &why) || !choice_serves(&chosen, where, call, &why))
        station_conclude(outcome_new("unsupported", "%s", why.text));
    if (!chosen.algorithm->schedule)
        return;
    run.steps = choice_schedule(&chosen, where, call, ALL_RANKS, j->message_limit);
    double bound = j->cutoff > 0 && j->lower_bound ? j->lower_bound(j, run.steps) : 0;
    if (bound > j->cutoff)
        conclude_pruned(bound, "its schedule cannot beat bound_s");
    if (!run.steps)
        station_conclude(outcome_new("timeout", "over %" G_GINT64_FORMAT " messages to simulate", j->message_limit));
}

static void plan_call(void)
{
    run.start = next_period();
    run.finished = 0;
    for (int rank = 0; rank < run.trial.ranks; rank++)
        run.finish[rank] = -1;
    for (int rank = 0; rank < run.trial.ranks; rank++)
        sg_sem_release(run.planned[rank]);
}

static bool times_setup(void) { return strcmp(run.trial.job->algorithm, LIBCOLL_SETUP) == 0; }

static void prepare(const job *j, int ranks)
{
    if (j->task)
        station_conclude(j->task(j));
    run.trial = (trial){j, ranks, j->bytes / j->variant.type->size, .outcome = json_object()};
    run.wrong_rank = -1;
    run.calls_left = 1;
    run.finish = g_new(double, ranks);
    plan_call();
    payload_start(j->real_data, ranks);
    if (times_setup())
        return;

    const builtin *chosen = builtin_find(j->variant.collective, j->algorithm);
    run.own = !chosen;
    if (run.own)
        prepare_own(j);
    else if (chosen->traits & OWN_ARITHMETIC && j->variant.reduce_rate > 0)
        station_conclude(outcome_new("unsupported", "does its own arithmetic, which --reduce-rate cannot charge"));
    else
        builtin_select(chosen);
    /* What else a selector sets up depends on the size, so its first call is not the steady state. */
    run.calls_left += chosen && chosen->traits & SELECTOR;
    driver_of(j->variant.collective)->prepare(&run.trial);
    if (j->detail && run.own)
        json_object_set_new(run.trial.outcome, "events", events_start(run.start));
    if (j->cutoff > 0)
        sg_actor_start(sg_actor_init("watcher", sg_host_self()), watch_clock, 0, NULL);
}

static _Noreturn void conclude(void)
{
    const job *j = run.trial.job;
    double time = 0;
    json_t *finishes = json_array();
    for (int rank = 0; rank < run.trial.ranks; rank++) {
        time = fmax(time, run.finish[rank]);
        json_array_append_new(finishes, json_real(run.finish[rank]));
    }
    bool right = run.wrong_rank < 0 && (!run.steps || schedule_prove(run.steps, &run.wrong));
    json_t *outcome = outcome_new(right ? "ok" : "wrong", "%s", right ? "" : run.wrong.text);
    json_object_set_new(outcome, "time_s", json_real(time));
    json_object_set_new(outcome, "checked", json_string(j->real_data ? "data" : run.steps ? "proof" : "no"));
    if (run.untimed_call > 0 || station_current()->host_aware)
        json_object_set_new(outcome, "setup_s",
                            json_real(fmax(0, run.first_call - run.second_call) + fmax(0, run.untimed_call - time)));
    if (j->detail)
        json_object_set(outcome, "finish_s", finishes);
    json_object_update(outcome, run.trial.outcome);
    station_conclude(outcome);
}

static void take_part(int rank)
{
    const job *j = run.trial.job;
    const driver *how = driver_of(j->variant.collective);
    coll_context *context = run.own ? context_new(MPI_COMM_WORLD, station_current()->layout) : NULL;
    if (context)
        context->hooks = (coll_hooks){payload_allocate, payload_release, j->detail ? events_observe : NULL, run.steps};
    int status = times_setup()
                     ? context_allgather(MPI_COMM_WORLD, &(introduction){0},
                                         payload_allocate(run.trial.ranks * sizeof(introduction)), sizeof(introduction))
                     : how->call(&run.trial, rank, context);
    run.finish[rank] = simgrid_get_clock() - run.start;
    if (status != MPI_SUCCESS)
        station_conclude(context ? outcome_new(status == MPI_ERR_UNSUPPORTED_OPERATION ? "unsupported" : "crash",
                                               "rank %d: %s", rank, coll_error(context))
                                 : outcome_new("crash", "rank %d returned MPI error %d", rank, status));
    bool lowest_so_far = run.wrong_rank < 0 || rank < run.wrong_rank;
    if (j->real_data && lowest_so_far && !how->verify(&run.trial, rank, &run.wrong))
        run.wrong_rank = rank;
    if (++run.finished < run.trial.ranks)
        return;
    if (--run.calls_left == 0)
        conclude();
    run.untimed_call = run.finish[rank];
    plan_call();
}

json_t *ranks_stuck(void)
{
    g_autoptr(GString) names = g_string_new(NULL);
    int stuck = 0;
    for (int rank = 0; rank < run.trial.ranks; rank++)
        if (run.finish[rank] < 0 && ++stuck <= MOST_RANKS_NAMED)
            g_string_append_printf(names, " %d", rank);
    return outcome_new("deadlock", "%d of %d ranks never return:%s%s", stuck, run.trial.ranks, names->str,
                       stuck > MOST_RANKS_NAMED ? " ..." : "");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (!run.planned)
        run.planned = g_new(sg_sem_t, ranks);
    run.planned[rank] = sg_sem_init(0);
    if (station_current()->host_aware)
        build_host_communicators();
    if (++run.arrived == ranks)
        prepare(station_serve(), ranks);
    for (;;) {
        sg_sem_acquire(run.planned[rank]);
        sg_actor_sleep_until(run.start);
        take_part(rank);
    }
}
