#include "simgrid/calls.h"

#include "measure/draws.h"
#include "measure/drivers.h"
#include "programs/wake_order.h"
#include "schedule/prover.h"
#include "simgrid/candidate.h"
#include "simgrid/communicators.h"
#include "simgrid/events.h"
#include "simgrid/fork_server.h"
#include "simgrid/model.h"
#include "simgrid/payload.h"
#include "simgrid/playing.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <simgrid/semaphore.h>

enum { LATE_BY_S = 100, MOST_RANKS_NAMED = 6, NOBODY = -1 };

/* A built-in's first call breaks ties otherwise than its second. On busy links that has made it 4% longer. */
static const double WARM_UP_MARGIN = 1.05;

typedef enum { WARM_UP, TIMED, LATE_ENTRY } call_role;

/* The call under way. */
static struct {
    int number;
    call_role role;
    int draw; /* of arrivals */
    double start;
    driver *driver;
    int late_rank;
    int setups_before; /* communicators_built() at its start */
    int returned;      /* ranks */
    double *finish_s;  /* by rank, from the start; negative until it returns */
} call;

static struct {
    const trial *trial;
    loaded_candidate candidate;
    int warm_ups;
    int late_ranks[MOST_LATE_ENTRIES], late_entries;
    driver *with_data, *without_data; /* NULL until a call needs it */
    int timed_calls;
    draw_tally tally;
    double warm_up_s, first_timed_s;
    bool built_communicators;
    int wrong_rank; /* the lowest, in the first call that went wrong */
    measurement result;
} run;

static sg_sem_t *may_start; /* by rank: released for each call */

void calls_enrol(int rank, int ranks)
{
    may_start = may_start ? may_start : g_new(sg_sem_t, ranks);
    may_start[rank] = sg_sem_init(0);
}

static double next_period(void) { return CALL_PERIOD_S * (floor(simgrid_get_clock() / CALL_PERIOD_S) + 1); }
static bool call_builds_communicators(void) { return communicators_built() > call.setups_before; }

/* Drops the candidate if the call is still running past the cutoff, unless set-up has slowed it. */
static void watch_clock(int argc, char **argv)
{
    (void)argc, (void)argv;
    int watched = call.number;
    double allowed_s =
        trial_last_arrival(run.trial, call.draw) + tally_allowance(&run.tally, run.candidate.draw_bounds_s);
    sg_actor_sleep_until(call.start + allowed_s * (call.role == WARM_UP ? WARM_UP_MARGIN : 1));
    if (call.number == watched && !call_builds_communicators())
        fork_server_answer(measurement_of_pruning(run.trial->cutoff_s, "still running at bound_s"));
}

static driver *driver_for(call_role role)
{
    const trial *t = run.trial;
    bool real_data = role == WARM_UP ? t->purpose == CHECK_EVERY_CALL : trial_checks(t);
    payload_choose(real_data, t->ranks);
    driver **wanted = real_data ? &run.with_data : &run.without_data;
    driver_setup setup = {0, t->ranks, real_data, payload_allocate, payload_release, simgrid_get_clock};
    if (!*wanted)
        *wanted = driver_new(t, &setup);
    return *wanted;
}

/* Events are of the last timed call. A trace is of the last call, so it wants a trial without late entries. */
static void record_call(void)
{
    static run_detail discarded;
    message_trace_start(fork_server_plan()->trace, call.start);
    if (run.candidate.kind == LIBCOLL)
        events_start(call.role == TIMED ? &run.result.detail : &discarded, call.start);
}

static void release_ranks(void)
{
    for (int rank = 0; rank < run.trial->ranks; rank++)
        call.finish_s[rank] = -1;
    for (int rank = 0; rank < run.trial->ranks; rank++)
        sg_sem_release(may_start[rank]);
}

static void start_call(int number)
{
    const trial *t = run.trial;
    int late_entry = number - run.warm_ups - run.timed_calls;
    call.number = number;
    call.role = number < run.warm_ups ? WARM_UP : late_entry < 0 ? TIMED : LATE_ENTRY;
    call.draw = run.tally.next;
    call.late_rank = call.role == LATE_ENTRY ? run.late_ranks[late_entry] : NOBODY;
    /* With or without a warm-up, the timed call starts in the second period, so that all round their times alike. */
    call.start = fmax(next_period(), call.role == WARM_UP ? 0 : 2 * CALL_PERIOD_S);
    call.driver = driver_for(call.role);
    call.setups_before = communicators_built();
    call.returned = 0;
    if (t->detailed)
        record_call();
    release_ranks();
}

void calls_begin(const trial *t)
{
    run.trial = t;
    call.finish_s = g_new(double, t->ranks);
    if (t->timed_by == TIMED_BY_PLAYER) {
        playing_begin(t, 2 * CALL_PERIOD_S);
        release_ranks();
        return;
    }
    run.result = measurement_begin();
    run.wrong_rank = NOBODY;
    run.candidate.kind = MPI_LIBRARY;
    if (t->purpose != TIME_SETUP) {
        if (!candidate_load(&run.candidate, t, &run.result))
            fork_server_answer(run.result);
        run.warm_ups = run.candidate.kind == LIBCOLL ? 0 : 1;
    }
    run.late_entries = driver_late_ranks(t, run.late_ranks);
    run.timed_calls = t->repeats * trial_draws(t);
    run.tally = (draw_tally){t};
    start_call(0);
    if (t->cutoff_s > 0)
        watch_clock(0, NULL);
}

/* What the first call costs beyond a later one, where that is known to be set-up. NAN if it is not SMPI's true cost. */
static double setup_time(void)
{
    const trial *t = run.trial;
    bool shared = fork_server_plan()->host_aware;
    if (run.candidate.kind == LIBCOLL || (communicators_built() > 0 && t->ranks > MOST_RANKS_WITH_TRUE_SETUP))
        return NAN;
    if (shared || (run.built_communicators && !t->exact))
        return fork_server_request()->host_setup_s;
    bool sets_up = run.built_communicators || run.candidate.kind == PLUGIN;
    return sets_up ? fmax(0, run.warm_up_s - run.first_timed_s) : 0;
}

static _Noreturn void conclude(void)
{
    measurement *m = &run.result;
    const schedule *steps = run.candidate.steps;
    /* SimGrid's lazy solver sometimes does this. No real network would give such a time. */
    if (model_is_stock() && measurement_time(m) < run.candidate.bound_s)
        fork_server_answer(measurement_of_failure(STATUS_UNSUPPORTED,
                                                  "SimGrid gave a link more than its bandwidth, so the time is void"));
    bool right = run.wrong_rank == NOBODY && (!steps || schedule_prove(steps, &m->why));
    m->status = right ? STATUS_OK : STATUS_WRONG;
    m->checked = trial_checks(run.trial) ? CHECKED_ON_DATA : steps ? CHECKED_BY_PROOF : NOT_CHECKED;
    m->setup_s = setup_time();
    fork_server_answer(*m);
}

static void keep_detail(run_detail *detail)
{
    for (int rank = 0; rank < run.trial->ranks; rank++)
        APPEND(detail->finish_s) = call.finish_s[rank];
    driver_describe(call.driver, detail);
}

static void end_call(void)
{
    const trial *t = run.trial;
    bool set_up = call_builds_communicators();
    run.built_communicators |= set_up;
    sample times = sample_of_returns(t, call.draw, call.finish_s);
    if (call.number <= run.warm_ups)
        run.first_timed_s = times.time_s;
    if (call.role == WARM_UP)
        run.warm_up_s = times.time_s;
    if (call.role == TIMED)
        tally_add(&run.tally, times, &run.result);
    if (call.role == TIMED && run.result.samples.count == t->repeats && t->detailed)
        keep_detail(&run.result.detail);
    if (call.number + 1 == run.warm_ups + run.timed_calls + run.late_entries)
        conclude();
    start_call(call.number + 1);
    if ((set_up || t->arrival_count > 0) && t->cutoff_s > 0 && call.role == TIMED)
        sg_actor_start(sg_actor_init("watcher", sg_host_self()), watch_clock, 0, NULL);
}

/* SMPI's algorithms wake in the order in which they left the call before, as in a stock program. */
static void wait_for_entry(int rank)
{
    if (run.candidate.kind == LIBCOLL)
        sg_actor_sleep_until(time_to_fall_asleep(rank, call.start));
    sg_actor_sleep_until(call.start);
    double delay_s = call.role != LATE_ENTRY  ? trial_arrival(run.trial, call.draw, rank)
                     : rank == call.late_rank ? LATE_BY_S
                                              : 0;
    if (delay_s > 0)
        sg_actor_sleep_until(call.start + delay_s);
}

static void introduce_ranks(void)
{
    introduction mine = {0}, *all = payload_allocate(run.trial->ranks * sizeof mine);
    context_allgather(MPI_COMM_WORLD, &mine, all, sizeof mine);
}

static void call_candidate(int rank)
{
    callee target = candidate_callee(&run.candidate, rank, call.driver->setup.real_data);
    int error_code = driver_call(call.driver, rank, call.number, &target);
    if (error_code != MPI_SUCCESS)
        fork_server_answer(driver_failure(rank, error_code, &target));
}

static void check_answer(int rank)
{
    static int wrong_call;
    reason why;
    /* Half of the delay is far from both sides, whatever SimGrid rounds. */
    bool right = call.role == LATE_ENTRY
                     ? driver_verify_wait(run.trial, rank, call.finish_s[rank], call.late_rank, LATE_BY_S / 2.0, &why)
                     : driver_verify(call.driver, rank, call.number, &why);
    if (!right && (run.wrong_rank == NOBODY || (wrong_call == call.number && rank < run.wrong_rank))) {
        run.wrong_rank = rank;
        run.result.why = why;
        wrong_call = call.number;
    }
}

void calls_take_part(int rank)
{
    sg_actor_sleep_until(next_period());
    sg_sem_acquire(may_start[rank]);
    if (run.trial->timed_by == TIMED_BY_PLAYER) {
        playing_take_part(rank);
        return;
    }
    driver_load(call.driver, rank, call.number);
    wait_for_entry(rank);
    if (run.trial->purpose == TIME_SETUP)
        introduce_ranks();
    else
        call_candidate(rank);
    call.finish_s[rank] = fmax(0, simgrid_get_clock() - call.start);
    check_answer(rank);
    if (++call.returned == run.trial->ranks)
        end_call();
}

measurement calls_deadlock(void)
{
    int ranks = run.trial ? run.trial->ranks : 0, stuck = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int rank = 0; rank < ranks; rank++)
        if (call.finish_s[rank] < 0 && ++stuck <= MOST_RANKS_NAMED)
            g_string_append_printf(names, " %d", rank);
    return measurement_of_failure(STATUS_DEADLOCK, "%d of %d ranks never return:%s%s", stuck, ranks, names->str,
                                  stuck > MOST_RANKS_NAMED ? " ..." : "");
}
