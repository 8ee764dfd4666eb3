#include "measure/race/heat.h"

#include "measure/drivers.h"
#include "measure/race/lines.h"
#include "measure/race/shared_clock.h"
#include "measure/race/standing.h"
#include "measure/race/starter.h"
#include "runtime/context.h"

#include <math.h>
#include <string.h>

enum { LEAST_ROUNDS = 2, LEAST_ROUNDS_IF_NOISY = 5, MOST_ROUNDS = 61 };
static const double DROPPING_ERRORS = 3;
static const double EXACT_ERROR = 1e-3, SMALL_ERROR = 0.01; /* of a simulation; and enough for any decision */
static const double SIGN_OF_LIFE_S = 1;

typedef enum { WARM_UP, FIRST_TIMED, TIMED } turn;

typedef struct {
    const char *name;
    callee target;
    measurement result;
    bool dropped;
} racer;

typedef struct {
    heat *heat;
    starter starter;
    racer *racers;
    int count;
    double last_sign_of_life;
} field;

/* An MPI operator gets no argument of its user's. */
static const trial *reduced_trial;

static void reduce(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    elements_reduce(in, inout, *count, trial_type(reduced_trial), trial_op(reduced_trial));
}

static void print_line(const field *f, line_kind kind, const racer *about)
{
    race_line line = {kind, .result = about ? about->result : measurement_begin()};
    snprintf(line.heat, sizeof line.heat, "%s", f->heat->name);
    snprintf(line.candidate.text, sizeof line.candidate.text, "%s", about ? about->name : "");
    if (f->starter.rank == 0)
        race_line_print(&line, stdout);
}

static racer racer_new(const race_plan *plan, const char *name, callee libcoll)
{
    racer r = {name, libcoll, measurement_begin()};
    if (kind_of_name(name) == LIBCOLL)
        return r;
    r.target.context = NULL;
    if (kind_of_name(name) == MPI_LIBRARY)
        return r;
    reason why = {"the plan does not hold it"};
    for (const plugin *each = plan->plugins.at; each < plan->plugins.at + plan->plugins.count; each++)
        if (strcmp(each->name, name) == 0 && plugin_load(each, 1, &r.target.stand_in, &why))
            return r;
    r.result = measurement_of_failure(STATUS_CRASH, "cannot load it: %s", why.text);
    return r;
}

static bool is_racing(const racer *r) { return r->result.status == STATUS_OK && !r->dropped; }

static void take_turn(field *f, racer *r, turn kind)
{
    snprintf(f->heat->call->algorithm, MAX_NAME_LENGTH, "%s", r->name);
    /* Printing disturbs the next call, so only a user's code is announced each time. */
    bool announced = kind != TIMED || kind_of_name(r->name) == PLUGIN;
    if (announced)
        print_line(f, RUNNING_LINE, r);
    (kind == WARM_UP ? starter_warm_up : starter_time)(&f->starter, &r->target, &r->result);
    if (announced || f->starter.now > f->last_sign_of_life + SIGN_OF_LIFE_S) {
        print_line(f, RUNNING_LINE, NULL);
        f->last_sign_of_life = f->starter.now;
    }
}

/* Gives the greatest error among those that are left, or 0 if the winner is clear. */
static double drop_losers(field *f)
{
    standing best = {INFINITY};
    for (const racer *r = f->racers; r < f->racers + f->count; r++)
        if (is_racing(r) && measurement_time(&r->result) < best.time_s)
            best = standing_of(&r->result);
    int left = 0;
    double greatest_error = 0;
    for (racer *r = f->racers; r < f->racers + f->count; r++) {
        if (!is_racing(r))
            continue;
        standing own = standing_of(&r->result), with_margin = {best.time_s, fmax(best.error, SMALL_ERROR)};
        /* Rules are judged against the library, so its time must rest on more than one call. */
        bool is_needed = kind_of_name(r->name) == MPI_LIBRARY && r->result.samples.count < LEAST_ROUNDS;
        /* A stall or two must not put the winner out, and short calls cost little to repeat. */
        int calls = r->result.samples.count;
        bool may_be_stalls = calls < LEAST_ROUNDS_IF_NOISY && calls * own.time_s < longest_stall();
        r->dropped = !is_needed && !may_be_stalls && is_clearly_faster(with_margin, own, DROPPING_ERRORS);
        left += !r->dropped;
        greatest_error = fmax(greatest_error, r->dropped ? 0 : own.error);
    }
    return left > 1 ? greatest_error : 0;
}

static void race(field *f)
{
    for (racer *r = f->racers; r < f->racers + f->count; r++)
        if (is_racing(r))
            take_turn(f, r, WARM_UP);
    double deadline = f->starter.now + f->heat->seconds;
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        for (int i = 0; i < f->count; i++)
            if (is_racing(&f->racers[(round + i) % f->count]))
                take_turn(f, &f->racers[(round + i) % f->count], TIMED);
        double error = drop_losers(f);
        bool is_known = error < (round < LEAST_ROUNDS_IF_NOISY ? EXACT_ERROR : SMALL_ERROR);
        if (round >= LEAST_ROUNDS && (is_known || f->starter.now > deadline))
            return;
    }
}

/* A simulated call takes long, and one tells all. Only the library sets anything up by messages, and only a barrier
 * has further checks. */
static void race_once(field *f)
{
    for (racer *r = f->racers; r < f->racers + f->count; r++) {
        if (kind_of_name(r->name) == MPI_LIBRARY || trial_collective(f->heat->call)->counts == NO_DATA)
            take_turn(f, r, WARM_UP);
        if (is_racing(r))
            take_turn(f, r, FIRST_TIMED);
    }
}

void heat_run(const race_plan *plan, heat *h, MPI_Comm comm, const layout *where)
{
    driver_setup setup = {.rank_count = 1, .real_data = true, allocate_uninitialised, free, shared_clock};
    MPI_Comm_rank(comm, &setup.first_rank);
    driver *d = driver_new(h->call, &setup);
    MPI_Comm reserved;
    MPI_Comm_dup(comm, &reserved);
    callee libcoll = {context_new(reserved, where), .comm = comm, .op = trial_op(h->call)->handle};
    libcoll.context->owns_comm = true;
    reduced_trial = h->call;
    if (trial_op(h->call)->handle == MPI_OP_NULL)
        MPI_Op_create(reduce, trial_op(h->call)->commutative, &libcoll.op);

    field f = {h, starter_new(comm, d), NEW_ARRAY(racer, h->candidates.count), h->candidates.count};
    for (int i = 0; i < f.count; i++) {
        f.racers[i] = racer_new(plan, h->candidates.at[i].text, libcoll);
        /* A wrong plug-in may leave messages behind. */
        if (kind_of_name(f.racers[i].name) == PLUGIN)
            MPI_Comm_dup(comm, &f.racers[i].target.comm);
    }
    (clock_is_exact() && plan->plugins.count == 0 ? race_once : race)(&f);
    for (racer *r = f.racers; r < f.racers + f.count; r++) {
        print_line(&f, RESULT_LINE, r);
        /* A later communicator could take the place of a freed one, and get those messages. */
        if (r->target.comm != comm && r->result.status == STATUS_OK)
            MPI_Comm_free(&r->target.comm);
        measurement_clear(&r->result);
    }
    print_line(&f, ENDED_LINE, NULL);
    if (trial_op(h->call)->handle == MPI_OP_NULL)
        MPI_Op_free(&libcoll.op);
    coll_free(&libcoll.context);
    driver_free(d);
    free(f.racers);
}
