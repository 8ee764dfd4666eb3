/* Turns a recording into a schedule, whose steps wait for all that touch the same units before them. That is what the
 * built-in does too, as long as it waits for each transfer before it touches the transfer's units again. */
#include "schedule/prover.h"
#include "simgrid/recording.h"

#include <limits.h>

enum { NEVER = INT_MAX };

typedef struct {
    const recording *r;
    schedule *s;
    int *waited_at;      /* by recorded step: the one that waits for it, or NEVER */
    int *sequence;       /* by recorded step: its place among the messages between its two ranks */
    number_list origins; /* by step of the rank under way: the recorded one */
} conversion;

static void note_waits(const conversion *c)
{
    const recording *r = c->r;
    for (int number = 0; number < r->steps.count; number++) {
        const recorded_step *each = &r->steps.at[number];
        bool is_local = each->kind == RECORDED_REDUCE || each->kind == RECORDED_COPY;
        c->waited_at[number] = is_local ? number : NEVER;
        for (int i = 0; each->kind == RECORDED_WAIT && i < each->awaited.count; i++)
            c->waited_at[r->awaited.at[each->awaited.first + i]] = number;
    }
}

static void add_step(const conversion *c, int rank, int number)
{
    const recorded_step *each = &c->r->steps.at[number];
    int64_t unit = c->r->call.unit;
    if (is_recorded_send(each))
        schedule_send(c->s, rank, each->envelope.peer, each->source, each->bytes / unit);
    else if (each->kind == RECORDED_RECEIVE)
        schedule_receive(c->s, rank, each->envelope.peer, each->target,
                         c->r->steps.at[c->r->transfers.partner[number]].bytes / unit);
    else if (each->kind != RECORDED_WAIT)
        schedule_local(c->s, rank, each->kind == RECORDED_COPY ? COPY : REDUCE, each->source, each->target,
                       each->bytes / unit);
}

static bool waits_in_time(const conversion *c, const rank_steps *own)
{
    for (int index = 0; index < c->origins.count; index++) {
        int waited_at = c->waited_at[c->origins.at[index]];
        if (waited_at == NEVER)
            return false;
        for (int link = own->steps.at[index].waiters; link >= 0; link = own->links.at[link].next)
            if (waited_at >= c->origins.at[own->links.at[link].step])
                return false;
    }
    return true;
}

static bool convert_rank(conversion *c, int rank)
{
    const rank_steps *own = schedule_of(c->s, rank);
    c->origins.count = 0;
    for (int number = (int)c->r->of_rank[rank].start; number < c->r->of_rank[rank].end; number++) {
        add_step(c, rank, number);
        while (c->origins.count < own->steps.count) {
            c->sequence[number] = own->steps.at[c->origins.count].sequence;
            APPEND(c->origins) = number;
        }
    }
    return waits_in_time(c, own);
}

/* A schedule's messages between two ranks match in order, but tags can make MPI's overtake each other. */
static bool matches_in_order(const conversion *c, int rank)
{
    for (int number = (int)c->r->of_rank[rank].start; number < c->r->of_rank[rank].end; number++)
        if (is_recorded_send(&c->r->steps.at[number]) &&
            c->sequence[number] != c->sequence[c->r->transfers.partner[number]])
            return false;
    return true;
}

bool recording_prove(const recording *r)
{
    if (!r->is_traceable || r->call.unit == 0)
        return false;
    layout without_limits = *r->layout;
    without_limits.one_local_receive = false;
    conversion c = {r, schedule_new(&without_limits, r->call, ALL_RANKS), NEW_ARRAY(int, r->steps.count),
                    NEW_ARRAY(int, r->steps.count)};
    c.s->in_flight = INT_MAX;
    note_waits(&c);
    bool proved = true;
    for (int rank = 0; rank < r->layout->ranks && proved; rank++)
        proved = convert_rank(&c, rank);
    for (int rank = 0; rank < r->layout->ranks && proved; rank++)
        proved = matches_in_order(&c, rank);
    schedule_finish(c.s);
    reason why;
    proved = proved && schedule_prove_answer(c.s, &why);
    schedule_free(c.s);
    free(c.waited_at);
    free(c.sequence);
    free(c.origins.at);
    return proved;
}
