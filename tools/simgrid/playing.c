#include "simgrid/playing.h"

#include "measure/draws.h"
#include "measure/drivers.h"
#include "schedule/prover.h"
#include "simgrid/candidate.h"
#include "simgrid/communicators.h"
#include "simgrid/effort.h"
#include "simgrid/fork_server.h"
#include "simgrid/huge_pages.h"
#include "simgrid/payload.h"
#include "simgrid/recorder.h"
#include "simgrid/requests.h"

#include <math.h>
#include <simgrid/engine.h>

/* A message takes some 300 bytes to record and play. */
enum { MOST_RECORDED_MESSAGES = 2500000, RECORDED_MESSAGES_A_RANK = 64 };
enum { LEAST_RANKS_WITH_RESERVE = 512, RESERVED_STEPS = 1 << 24 };

/* A first call may build communicators by host, and a second those of its leaders. */
enum { MOST_CALLS = 3 };

static struct {
    const trial *trial;
    const network_model *network;
    double start;
    loaded_candidate candidate;
    driver *driver;
    recording recording;
    int recorded_ranks;
} run;

static _Noreturn void decline(void)
{
    fork_server_answer(measurement_of_failure(STATUS_UNSUPPORTED, "the player cannot follow it"));
}

static int64_t most_recorded_messages(void)
{
    return MOST_RECORDED_MESSAGES + RECORDED_MESSAGES_A_RANK * (int64_t)run.trial->ranks;
}

static _Noreturn void give_up_on_length(void)
{
    fork_server_answer(
        measurement_of_failure(STATUS_TIMEOUT, "over %lld messages to simulate", (long long)most_recorded_messages()));
}

static play_outcome play_once(const play_options *options)
{
    const schedule *steps = run.candidate.steps;
    return steps ? play_schedule(run.network, steps, options) : recording_play(&run.recording, run.network, options);
}

static void *trace_sent(int from, int to, double bytes, double time)
{
    return message_trace_sent(from, to, (int64_t)bytes, time);
}

static void trace_received(void *message, double matched, double time)
{
    message_trace_received(message, matched, time);
}

/* NULL unless the messages are wanted. */
static const message_observer *start_observing(void)
{
    static const message_observer tracer = {trace_sent, trace_received};
    if (!run.trial->detailed)
        return NULL;
    message_trace_start(fork_server_plan()->trace, run.start);
    return &tracer;
}

/* Once for each draw of arrivals. */
static measurement play(void)
{
    const trial *t = run.trial;
    g_autofree double *arrivals = g_new(double, t->ranks), *finish = g_new0(double, t->ranks);
    measurement m = measurement_begin();
    m.timed_by = TIMED_BY_PLAYER;
    for (draw_tally tally = {t}; m.samples.count < t->repeats;) {
        int draw = tally.next;
        for (int rank = 0; rank < t->ranks; rank++)
            arrivals[rank] = trial_arrival(t, draw, rank);
        double limit = t->cutoff_s > 0
                           ? trial_last_arrival(t, draw) + tally_allowance(&tally, run.candidate.draw_bounds_s)
                           : INFINITY;
        play_outcome outcome =
            play_once(&(play_options){run.start, arrivals, limit, TRIAL_SOLVER_BUDGET, finish, start_observing()});
        if (outcome.end == PLAYED_TO_DEADLOCK)
            decline();
        if (outcome.end == PLAYED_TO_LIMIT)
            fork_server_answer(measurement_of_pruning(t->cutoff_s, "still running at bound_s"));
        m.smpi_effort_s +=
            simgrid_effort(run.candidate.steps ? run.candidate.steps->messages : run.recording.messages, &outcome);
        tally_add(&tally, sample_of_returns(t, draw, finish), &m);
    }
    for (int rank = 0; t->detailed && rank < t->ranks; rank++)
        APPEND(m.detail.finish_s) = finish[rank];
    return m;
}

static _Noreturn void play_libcoll(void)
{
    measurement m = play();
    m.status = schedule_prove(run.candidate.steps, &m.why) ? STATUS_OK : STATUS_WRONG;
    m.checked = CHECKED_BY_PROOF;
    fork_server_answer(m);
}

/* Building communicators is simulated, and may leave messages that the call would take. */
static _Noreturn void play_builtin(void)
{
    huge_pages_for_heap();
    if (requests_unreceived() > 0 || !recording_match(&run.recording, fork_server_plan()->costs->eager_below))
        decline();
    measurement m = play();
    m.smpi_effort_s *= 2; /* it would be called to warm up too */
    m.checked = recording_prove(&run.recording) ? CHECKED_BY_PROOF : NOT_CHECKED;
    if (m.checked == NOT_CHECKED && trial_checks(run.trial))
        decline();
    bool is_true_setup = run.trial->ranks <= MOST_RANKS_WITH_TRUE_SETUP;
    m.setup_s = communicators_built() == 0 ? 0 : is_true_setup ? fork_server_request()->host_setup_s : NAN;
    fork_server_answer(m);
}

/* In huge pages, which take memory only as they are used. */
static void reserve_steps(recording *r)
{
    r->steps.at = huge_allocate(RESERVED_STEPS * sizeof *r->steps.at);
    r->steps.room = r->steps.at ? RESERVED_STEPS : 0;
}

void playing_begin(const trial *t, double start)
{
    const server_plan *plan = fork_server_plan();
    run.trial = t;
    run.start = start;
    measurement verdict;
    run.network = plan->network_to_play_on(plan->context);
    if (!run.network)
        decline();
    if (kind_of_name(t->algorithm) == LIBCOLL)
        huge_pages_for_heap();
    if (!candidate_load(&run.candidate, t, &verdict))
        fork_server_answer(verdict);
    if (run.candidate.steps)
        play_libcoll();
    bool is_traceable = !run.candidate.own_arithmetic && trial_shape(t).unit > 0;
    run.recording =
        (recording){plan->layout, trial_shape(t), .of_rank = g_new0(span, t->ranks), .is_traceable = is_traceable};
    if (t->ranks >= LEAST_RANKS_WITH_RESERVE)
        reserve_steps(&run.recording);
    payload_choose(false, t->ranks);
    if (is_traceable)
        payload_keep_apart();
    run.driver =
        driver_new(t, &(driver_setup){0, t->ranks, false, payload_allocate, payload_release, simgrid_get_clock});
}

static void describe_buffers(recorder *r)
{
    const call_shape *call = &run.recording.call;
    driver_buffers own = driver_locate(run.driver, r->rank, 0);
    recorder_add_buffer(r, own.input, own.input_bytes, INPUT);
    if (call_output_blocks(call, r->rank) > 0)
        recorder_add_buffer(r, own.output, own.output_bytes, OUTPUT);
    else
        recorder_allocated(r, own.output, own.output_bytes); /* a spare, which it may use as it likes */
}

/* False if the call did some set-up. */
static bool record_call(int rank)
{
    callee target = candidate_callee(&run.candidate, rank, false);
    recorder r = {&run.recording,    rank,   trial_type(run.trial)->handle, target.op, most_recorded_messages(),
                  give_up_on_length, decline};
    describe_buffers(&r);
    recorder_begin(&r);
    if (driver_call(run.driver, rank, 0, &target) != MPI_SUCCESS)
        decline();
    return recorder_end(&r);
}

void playing_take_part(int rank)
{
    for (int calls = 1; !record_call(rank); calls++)
        if (calls == MOST_CALLS)
            decline();
    if (++run.recorded_ranks == run.trial->ranks)
        play_builtin();
}
