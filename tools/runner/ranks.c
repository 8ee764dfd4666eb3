#include "runner/ranks.h"

#include "collectives/allreduce/allreduce.h"
#include "runner/builtins.h"
#include "runner/driver.h"
#include "runner/events.h"
#include "runner/payload.h"
#include "runner/station.h"
#include "schedule/prover.h"
#include "simgrid/communicators.h"
#include "simgrid/model.h"
#include "simgrid/requests.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <simgrid/semaphore.h>
#include <string.h>

/* Calls start at multiples of this, long after whatever came before has died down. */
enum { PERIOD_S = 1000, MOST_RANKS_NAMED = 6 };

/* A built-in's first call breaks ties otherwise than its second. On busy links that has made it 4% longer. */
static const double FIRST_CALL_MARGIN = 1.05;

static struct {
    int arrived, finished;
    double first_warm_up, second_warm_up;
    sg_sem_t *planned; /* by rank: released for each call. The last call ends the process. */
    double start;
    int calls_left, built_before;
    int64_t requests_before;
    double untimed_call;
    double *finish; /* by rank; negative while it runs */
    trial trial;
    schedule *steps;
    double bound;
    bool own; /* libcoll's, not SMPI's */
    int wrong_rank;
    reason wrong;
} run;

static void keep_operand(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)count, (void)type;
}

/* For an operator that does not commute, MPICH's selector builds the communicators and then leaves them unused. */
static void build_host_communicators(void)
{
    MPI_Op op;
    MPI_Op_create(keep_operand, false, &op);
    builtin_select(builtin_find(&allreduce_collective, "smpi:mpich"));
    double began = simgrid_get_clock();
    MPI_Allreduce(&(int){0}, &(int){0}, 1, MPI_INT, op, MPI_COMM_WORLD);
    run.first_warm_up = fmax(run.first_warm_up, simgrid_get_clock() - began);
    sg_actor_sleep_until(began = PERIOD_S / 2.0);
    MPI_Allreduce(&(int){0}, &(int){0}, 1, MPI_INT, op, MPI_COMM_WORLD);
    run.second_warm_up = fmax(run.second_warm_up, simgrid_get_clock() - began);
}

static void watch_clock(void)
{
    double cutoff = run.trial.job->cutoff;
    sg_actor_sleep_until(run.start + cutoff * (run.own ? 1 : FIRST_CALL_MARGIN));
    if (run.untimed_call == 0)
        station_conclude(outcome_pruned(cutoff, "still running at bound_s"));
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
    run.bound = j->lower_bound ? j->lower_bound(j, run.steps) : 0;
    if (j->cutoff > 0 && run.bound > j->cutoff)
        station_conclude(outcome_pruned(run.bound, "its schedule cannot beat bound_s"));
    if (!run.steps)
        station_conclude(outcome_new("timeout", "over %" G_GINT64_FORMAT " messages to simulate", j->message_limit));
}

/* The timed call starts when the second call of a stock run would, so that both round their times alike. */
static void plan_call(void)
{
    run.start = PERIOD_S * fmax(3 - run.calls_left, floor(simgrid_get_clock() / PERIOD_S) + 1);
    message_trace_start(run.trial.job->tape, run.start);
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
    run.finish = g_new(double, ranks);

    /* A built-in's first call may set more things up, and its ranks enter the second in the order that they left it. */
    const builtin *chosen = builtin_find(j->variant.collective, j->algorithm);
    const plugin *users = plugins_find(station_current()->plugins, j->algorithm);
    run.calls_left = chosen || users ? 2 : 1;
    run.built_before = communicators_built();
    run.requests_before = requests_started();

    plan_call();
    payload_start(j->real_data, ranks);
    if (times_setup())
        return;

    run.own = !chosen && !users;
    const char *problem;
    if (users && !j->real_data)
        station_conclude(outcome_new("unsupported", "a plug-in needs real data, which does not fit in --memory"));
    if (!plugin_load(users, ranks, &problem))
        station_conclude(outcome_new("crash", "cannot load it: %s", problem));
    if (run.own)
        prepare_own(j);
    else if (chosen)
        builtin_select(chosen);
    driver_of(j->variant.collective)->prepare(&run.trial);
    if (j->detail && run.own)
        json_object_set_new(run.trial.outcome, "events", events_start(run.start));
}

/* An actor of its own, so that all ranks wait for the first call alike. */
static void serve(int argc, char **argv)
{
    (void)argc, (void)argv;
    prepare(station_serve(), run.arrived);
    if (run.trial.job->cutoff > 0)
        watch_clock();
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
    /* SimGrid's default, lazy solver sometimes does this. No real network would give such a time. */
    if (model_is_stock() && time < run.bound)
        station_conclude(
            outcome_new("unsupported", "SimGrid gave a link more than its bandwidth, so the time is void"));
    bool right = run.wrong_rank < 0 && (!run.steps || schedule_prove(run.steps, &run.wrong));
    json_t *outcome = outcome_new(right ? "ok" : "wrong", "%s", right ? "" : run.wrong.text);
    json_object_set_new(outcome, "time_s", json_real(time));
    json_object_set_new(outcome, "checked", json_string(j->real_data ? "data" : run.steps ? "proof" : "no"));
    double setup = fmax(0, run.first_warm_up - run.second_warm_up);
    if (communicators_built() > run.built_before || plugin_function(0))
        setup += fmax(0, run.untimed_call - time);
    if (!run.own && (run.trial.ranks <= MOST_RANKS_WITH_TRUE_SETUP || communicators_built() == 0))
        json_object_set_new(outcome, "setup_s", json_real(setup));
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
    bool is_long = j->unrepeated_above > 0 && requests_started() - run.requests_before > 2 * j->unrepeated_above;
    bool repeats = !is_long || communicators_built() > run.built_before;
    if (--run.calls_left == 0 || !repeats)
        conclude();
    run.untimed_call = fmax(run.finish[rank], 1e-15);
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
        sg_actor_start(sg_actor_init("server", sg_host_self()), serve, 0, NULL);
    /* Ranks wake in the order that they fell asleep, and that order breaks ties. For SMPI's algorithms it is that of a
     * stock program that calls twice; for libcoll's it is rank order, as in coll/programs. */
    for (;;) {
        sg_actor_sleep_until(PERIOD_S * (floor(simgrid_get_clock() / PERIOD_S) + 1));
        sg_sem_acquire(run.planned[rank]);
        if (run.own)
            sg_actor_sleep_until(run.start - 2 + rank * 0x1p-20);
        sg_actor_sleep_until(run.start);
        take_part(rank);
    }
}
