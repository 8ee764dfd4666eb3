#include "schedule/walker.h"

#include "schedule/matching.h"

void walker_start(walker *w, const rank_steps *own)
{
    w->own = own;
    w->steps = own->steps.at;
    w->waits.count = w->ready.count = 0;
    for (int index = 0; index < own->steps.count; index++) {
        const step *each = &own->steps.at[index];
        APPEND(w->waits) = each->waits;
        if (each->waits == 0)
            heap_push(&w->ready, step_priority(each), index);
    }
}

void walker_free(walker *w)
{
    free(w->waits.at);
    free(w->ready.at);
}

void walker_finish(walker *w, int index, double time)
{
    const rank_steps *own = w->own;
    for (int link = own->steps.at[index].waiters; link >= 0; link = own->links.at[link].next) {
        int waiter = own->links.at[link].step;
        if (w->ready_at)
            w->ready_at[waiter] = GREATER(w->ready_at[waiter], time);
        if (--w->waits.at[waiter] == 0)
            heap_push(&w->ready, step_priority(&own->steps.at[waiter]), waiter);
    }
}

enum { NO_WAITER = -1, SEVERAL_WAITERS = -2 };

/* The copies with which a rank ends are left out if the message is so short that they can as well wait. */
static int sole_waiter(const rank_steps *own, const step *transfer, int64_t unit)
{
    enum { QUICKLY_COPIED_BYTES = 32 << 10 };
    int first_left_out = transfer->count * unit <= QUICKLY_COPIED_BYTES ? own->first_closing_copy : own->steps.count;
    int found = NO_WAITER;
    for (int link = transfer->waiters; link >= 0 && found != SEVERAL_WAITERS; link = own->links.at[link].next)
        if (own->links.at[link].step < first_left_out)
            found = found == NO_WAITER ? own->links.at[link].step : SEVERAL_WAITERS;
    return found;
}

bool walker_needs_all(const walker *w, const schedule *s, const int *transfers, int count)
{
    const step *steps = w->steps;
    int waiter = sole_waiter(w->own, &steps[transfers[0]], s->call.unit);
    if (waiter == SEVERAL_WAITERS)
        return false;
    for (int i = count - 1; i > 0; i--)
        if (sole_waiter(w->own, &steps[transfers[i]], s->call.unit) != waiter)
            return false;
    return true;
}

typedef enum { WAITING, POSTED, DONE } step_progress;

/* Steps go by their numbers in the matching. */
typedef struct {
    const schedule *s;
    matching m;
    walker *walkers;
    double *ready_at;
    unsigned char *progress;
    VECTOR(int) awake; /* ranks that may have a step ready */
    step_visitor *visit;
    void *user;
} walk;

static walked_step walked(const walk *w, int number)
{
    return (walked_step){w->m.rank[number], matching_step(w->s, &w->m, number), w->ready_at[number], 0};
}

static void complete(walk *w, int number, const walked_step *visited)
{
    w->progress[number] = DONE;
    walker_finish(&w->walkers[visited->rank], number - w->m.first[visited->rank], visited->end);
}

static void take_step(walk *w, int number)
{
    int partner = w->m.partner[number];
    walked_step own = walked(w, number);
    w->progress[number] = POSTED;
    if (partner < 0) {
        w->visit(w->user, &own, &own);
        complete(w, number, &own);
    } else if (w->progress[partner] == POSTED) {
        walked_step other = walked(w, partner);
        bool sends = own.step->kind == SEND;
        w->visit(w->user, sends ? &own : &other, sends ? &other : &own);
        complete(w, number, &own);
        complete(w, partner, &other);
        APPEND(w->awake) = other.rank;
    }
}

static bool walk_matched(walk *w, reason *why)
{
    for (int rank = 0; rank < w->s->rank_count; rank++) {
        w->walkers[rank].ready_at = w->ready_at + w->m.first[rank];
        walker_start(&w->walkers[rank], schedule_of(w->s, rank));
        APPEND(w->awake) = rank;
    }
    while (w->awake.count > 0) {
        int rank = w->awake.at[--w->awake.count], index;
        while (walker_next(&w->walkers[rank], &index))
            take_step(w, w->m.first[rank] + index);
    }
    for (int number = 0; number < w->m.count; number++)
        if (w->progress[number] != DONE)
            return because(why, "rank %d waits in a cycle", w->m.rank[number]);
    return true;
}

bool schedule_walk(const schedule *s, step_visitor *visit, void *user, reason *why)
{
    walk w = {.s = s, .walkers = NEW_ARRAY(walker, s->rank_count), .visit = visit, .user = user};
    bool matched = matching_find(s, &w.m, why);
    w.ready_at = NEW_ARRAY(double, w.m.count);
    w.progress = NEW_ARRAY(unsigned char, w.m.count);
    bool ended = matched && walk_matched(&w, why);
    for (int rank = 0; rank < s->rank_count; rank++)
        walker_free(&w.walkers[rank]);
    free(w.walkers);
    free(w.ready_at);
    free(w.progress);
    free(w.awake.at);
    matching_free(&w.m);
    return ended;
}
