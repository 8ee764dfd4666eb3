#include "measure/race/starter.h"

#include "measure/draws.h"
#include "measure/race/shared_clock.h"

#include <math.h>

enum { NOBODY = -1, AGREEMENTS_OF_NOTICE = 3, MOST_FALSE_STARTS = 3 };
enum { NEGLIGIBLE_NOTICES = 50 }; /* a false start hardly changes a call that takes so many times the notice */

/* Quartz clocks drift apart by some microseconds a second. */
static const double CLOCK_LIFE_S = 0.25;
/* A rank that is late on purpose is so by far more than the clocks can differ. */
static const double LATE_BY_S = 0.02;

static double latest(const starter *s, double time)
{
    MPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, s->comm);
    return time;
}

starter starter_new(MPI_Comm comm, driver *d)
{
    starter s = {comm, .driver = d};
    MPI_Comm_rank(comm, &s.rank);
    shared_clock_set(comm);
    s.clock_set_at = latest(&s, shared_clock());
    s.now = latest(&s, shared_clock());
    s.notice_s = AGREEMENTS_OF_NOTICE * (s.now - s.clock_set_at);
    return s;
}

/* All ranks take the failure of the lowest one that has any. */
static void share_failure(const starter *s, const measurement *own, measurement *m)
{
    int ranks = s->driver->trial->ranks, culprit = own->status == STATUS_OK ? ranks : s->rank;
    MPI_Allreduce(MPI_IN_PLACE, &culprit, 1, MPI_INT, MPI_MIN, s->comm);
    if (culprit == ranks)
        return;
    int status = own->status;
    m->why = own->why;
    MPI_Bcast(&status, 1, MPI_INT, culprit, s->comm);
    MPI_Bcast(m->why.text, sizeof m->why.text, MPI_CHAR, culprit, s->comm);
    m->status = status;
}

typedef struct {
    sample times;
    bool false_start; /* some rank heard of the start too late */
} timed_call;

static timed_call make_call(starter *s, const callee *target, int draw, int late_rank, measurement *m)
{
    const trial *t = s->driver->trial;
    int number = s->calls++;
    if (s->now > s->clock_set_at + CLOCK_LIFE_S) {
        shared_clock_set(s->comm);
        s->clock_set_at = s->now;
    }
    driver_load(s->driver, s->rank, number);
    double start = latest(s, shared_clock()) + s->notice_s;
    double entry = start;
    if (late_rank == NOBODY)
        entry += trial_arrival(t, draw, s->rank);
    else if (s->rank == late_rank)
        entry += LATE_BY_S;
    bool false_start = shared_clock() > entry;
    shared_clock_wait(entry);
    int error = driver_call(s->driver, s->rank, number, target);
    enum { ENTRY, END, FALSE_START };
    double end = shared_clock(), total = end - entry;
    double most[] = {[ENTRY] = entry, [END] = end, [FALSE_START] = false_start};
    MPI_Allreduce(MPI_IN_PLACE, most, COUNT_OF(most), MPI_DOUBLE, MPI_MAX, s->comm);
    MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, s->comm);
    s->now = most[END];

    measurement own = error ? driver_failure(s->rank, error, target) : measurement_begin();
    if (!error &&
        (!driver_verify(s->driver, s->rank, number, &own.why) ||
         (late_rank != NOBODY && !driver_verify_wait(t, s->rank, end, late_rank, start + LATE_BY_S / 2, &own.why))))
        own.status = STATUS_WRONG;
    share_failure(s, &own, m);
    return (timed_call){{most[END] - most[ENTRY], total / t->ranks}, most[FALSE_START] > 0};
}

static void time_draw(starter *s, const callee *target, draw_tally *tally, measurement *m)
{
    /* The notice grows at each false start, and else shrinks slowly, so one stall does not slow the whole heat. */
    static const double AFTER_FALSE_START = 2, AFTER_FAIR_START = 0.97;
    for (int false_starts = 0; m->status == STATUS_OK; false_starts++) {
        timed_call call = make_call(s, target, tally->next, NOBODY, m);
        bool matters = call.false_start && call.times.time_s < NEGLIGIBLE_NOTICES * s->notice_s;
        s->notice_s *= call.false_start ? AFTER_FALSE_START : AFTER_FAIR_START;
        if (m->status == STATUS_OK && (!matters || false_starts == MOST_FALSE_STARTS)) {
            tally_add(tally, call.times, m);
            return;
        }
    }
}

void starter_time(starter *s, const callee *target, measurement *m)
{
    draw_tally tally = {s->driver->trial};
    for (int draw = 0; draw < trial_draws(tally.trial); draw++)
        time_draw(s, target, &tally, m);
}

void starter_warm_up(starter *s, const callee *target, measurement *m)
{
    int late_ranks[MOST_LATE_ENTRIES], count = driver_late_ranks(s->driver->trial, late_ranks);
    make_call(s, target, 0, NOBODY, m);
    for (int i = 0; i < count && m->status == STATUS_OK; i++)
        make_call(s, target, 0, late_ranks[i], m);
}
