#include "schedule/prover.h"

#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "schedule/matching.h"

#include <inttypes.h>

/* What a run of units holds. Sets and bracketings are compared by 64-bit hashes. */
typedef struct {
    int64_t shift; /* a unit came from the input unit at its own offset plus this */
    uint64_t contributors, bracketing;
    int lowest, highest;
    bool in_rank_order;
} content;

enum { UNDEFINED = -1 };

typedef struct {
    int64_t length;
    int content;
} piece;

typedef struct {
    const schedule *s;
    matching m;
    intervals *memory; /* by rank and buffer */
    VECTOR(content) contents;
    VECTOR(piece) pieces;
    int *waits;
    step_list ready;
} proof;

static uint64_t scramble(uint64_t x)
{
    x += 0x9e3779b97f4a7c15; /* SplitMix64 */
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static int add_content(proof *p, content value)
{
    APPEND(p->contents) = value;
    return p->contents.count - 1;
}

static intervals *memory_of(proof *p, int rank, place at)
{
    bool aliased = at.buffer == INPUT && p->s->call.collective == &allreduce_collective && p->s->call.in_place;
    return &p->memory[rank * BUFFER_COUNT + (aliased ? OUTPUT : at.buffer)];
}

static void store(proof *p, int rank, place at, int64_t length, int value)
{
    intervals *memory = memory_of(p, rank, at);
    intervals_assign(memory, intervals_isolate(memory, (span){at.offset, at.offset + length}), value);
}

/* Appends what the run holds to p->pieces. */
static void load(proof *p, int rank, place at, int64_t length)
{
    intervals *memory = memory_of(p, rank, at);
    cell_range range = intervals_isolate(memory, (span){at.offset, at.offset + length});
    for (int i = range.first; i < range.last; i++)
        APPEND(p->pieces) = (piece){memory->at[i + 1].start - memory->at[i].start, memory->at[i].value};
}

static int moved(proof *p, int value, int64_t distance)
{
    if (value == UNDEFINED || distance == 0)
        return value;
    content copy = p->contents.at[value];
    copy.shift -= distance;
    return add_content(p, copy);
}

static int reduced(proof *p, int left_value, int right_value, int64_t distance)
{
    if (left_value == UNDEFINED || right_value == UNDEFINED)
        return UNDEFINED;
    content left = p->contents.at[left_value], right = p->contents.at[right_value];
    if (left.shift - distance != right.shift)
        return UNDEFINED;
    return add_content(p, (content){right.shift, left.contributors + right.contributors,
                                    scramble(left.bracketing) + 3 * right.bracketing, left.lowest, right.highest,
                                    left.in_rank_order && right.in_rank_order && left.highest + 1 == right.lowest});
}

static void move_data(proof *p, int from, place source, int to, place target, int64_t count, bool reduce)
{
    int64_t distance = target.offset - source.offset;
    p->pieces.count = 0;
    load(p, from, source, count);
    for (int i = 0, sources = p->pieces.count; i < sources; i++) {
        piece each = p->pieces.at[i];
        p->pieces.count = sources;
        if (reduce)
            load(p, to, target, each.length);
        else
            APPEND(p->pieces) = each;
        for (int j = sources; j < p->pieces.count; j++) {
            piece part = p->pieces.at[j];
            store(p, to, target, part.length,
                  reduce ? reduced(p, each.content, part.content, distance) : moved(p, each.content, distance));
            target = place_after(target, part.length);
        }
    }
}

static void become_ready(proof *p, int number)
{
    int partner = p->m.partner[number];
    if (partner < 0 || p->waits[partner] == 0)
        APPEND(p->ready) = number;
}

static void complete(proof *p, int number)
{
    int rank = p->m.rank[number];
    const rank_steps *own = schedule_of(p->s, rank);
    for (int link = matching_step(p->s, &p->m, number)->waiters; link >= 0; link = own->links.at[link].next) {
        int waiter = p->m.first[rank] + own->links.at[link].step;
        if (--p->waits[waiter] == 0)
            become_ready(p, waiter);
    }
}

static bool run_symbolically(proof *p, reason *why)
{
    for (int number = 0; number < p->m.count; number++)
        p->waits[number] = -1;
    for (int number = 0; number < p->m.count; number++)
        if ((p->waits[number] = matching_step(p->s, &p->m, number)->waits) == 0)
            become_ready(p, number);
    while (p->ready.count > 0) {
        int number = p->ready.at[--p->ready.count], partner = p->m.partner[number];
        bool receives = matching_step(p->s, &p->m, number)->kind == RECEIVE;
        int reader = receives ? partner : number, writer = receives || partner < 0 ? number : partner;
        const step *write = matching_step(p->s, &p->m, writer);
        move_data(p, p->m.rank[reader], matching_step(p->s, &p->m, reader)->source, p->m.rank[writer], write->target,
                  write->count, write->kind == REDUCE);
        complete(p, number);
        if (partner >= 0)
            complete(p, partner);
    }
    for (int number = 0; number < p->m.count; number++)
        if (p->waits[number] > 0)
            return because(why, "rank %d waits in a cycle", p->m.rank[number]);
    return true;
}

static void load_inputs(proof *p)
{
    const call_shape *call = &p->s->call;
    for (int rank = 0; rank < p->s->rank_count; rank++) {
        bool in_output = call->collective == &gather_collective && call->in_place && rank == call->root;
        place at = in_output ? place_in(OUTPUT, rank * call->count) : place_in(INPUT, 0);
        store(p, rank, at, call->count,
              add_content(p, (content){-at.offset, scramble(rank), scramble(rank), rank, rank, true}));
    }
}

static bool check_gather(proof *p, reason *why)
{
    const call_shape *call = &p->s->call;
    for (int rank = 0; rank < p->s->rank_count; rank++) {
        p->pieces.count = 0;
        load(p, call->root, place_in(OUTPUT, rank * call->count), call->count);
        for (int i = 0; i < p->pieces.count; i++) {
            int value = p->pieces.at[i].content;
            if (value == UNDEFINED || p->contents.at[value].contributors != scramble(rank) ||
                p->contents.at[value].shift != -rank * call->count)
                return because(why, "the root does not get the block of rank %d", rank);
        }
    }
    return true;
}

static bool check_allreduce(proof *p, reason *why)
{
    uint64_t everyone = 0;
    for (int rank = 0; rank < p->s->rank_count; rank++)
        everyone += scramble(rank);
    const intervals *first = memory_of(p, 0, place_in(OUTPUT, 0));
    for (int rank = 0; rank < p->s->rank_count; rank++) {
        p->pieces.count = 0;
        load(p, rank, place_in(OUTPUT, 0), p->s->call.count);
        int64_t at = 0;
        for (int i = 0, same = 0; i < p->pieces.count; at += p->pieces.at[i++].length) {
            const content *got = p->pieces.at[i].content == UNDEFINED ? NULL : &p->contents.at[p->pieces.at[i].content];
            if (!got || got->shift != 0 || got->contributors != everyone)
                return because(why, "element %" PRId64 " of rank %d does not get each contribution once", at, rank);
            if (!p->s->call.commutative && !got->in_rank_order)
                return because(why, "element %" PRId64 " of rank %d is not reduced in rank order", at, rank);
            for (; first->at[same].start < at + p->pieces.at[i].length; same++)
                if (p->contents.at[first->at[same].value].bracketing != got->bracketing)
                    return because(why, "ranks 0 and %d bracket element %" PRId64 " differently", rank, at);
            same -= first->at[same].start > at + p->pieces.at[i].length;
        }
    }
    return true;
}

static bool inside(const schedule *s, int rank, place at, int64_t count)
{
    int64_t blocks = s->call.collective != &gather_collective ? 1 : rank == s->call.root ? s->rank_count : 0;
    int64_t size[BUFFER_COUNT] = {s->call.count, blocks * s->call.count, schedule_of(s, rank)->scratch};
    return at.offset >= 0 && at.offset + count <= size[at.buffer];
}

static bool check_steps(const schedule *s, int rank, reason *why)
{
    const rank_steps *own = schedule_of(s, rank);
    /* Turns the lists of waiters round, into lists of what each step waits for. */
    int *awaited = NEW_ARRAY(int, own->steps.count), *last_waiter = NEW_ARRAY(int, own->steps.count);
    step_link *links = NEW_ARRAY(step_link, own->links.count + 1);
    for (int i = 0; i < own->steps.count; i++)
        for (int link = own->steps.at[i].waiters; link >= 0; link = own->links.at[link].next) {
            links[link + 1] = (step_link){i, awaited[own->links.at[link].step]};
            awaited[own->links.at[link].step] = link + 1;
        }
    rank_history history = {0};
    step_list earlier = {0};
    bool sound = true;
    for (int i = 0; i < own->steps.count && sound; i++) {
        const step *each = &own->steps.at[i];
        if (!inside(s, rank, each->source, each->count) || !inside(s, rank, each->target, each->count) ||
            (each->kind != SEND && each->target.buffer == INPUT))
            sound = because(why, "step %d of rank %d goes outside the buffers that it may use", i, rank);
        for (int link = awaited[i]; link > 0; link = links[link].next)
            last_waiter[links[link].step] = i;
        earlier.count = 0;
        history_record(&history, s, rank, each, i, &earlier);
        for (int j = 0; j < earlier.count; j++)
            if (last_waiter[earlier.at[j]] != i)
                sound = because(why, "step %d of rank %d does not wait for step %d", i, rank, earlier.at[j]);
    }
    history_free(&history);
    free(earlier.at);
    free(links);
    free(awaited);
    free(last_waiter);
    return sound;
}

bool schedule_prove(const schedule *s, reason *why)
{
    for (int rank = 0; rank < s->rank_count; rank++)
        if (!check_steps(s, rank, why))
            return false;
    proof p = {.s = s, .memory = NEW_ARRAY(intervals, s->rank_count * BUFFER_COUNT)};
    bool proved = matching_find(s, &p.m, why);
    if (proved && s->call.count > 0) {
        p.waits = NEW_ARRAY(int, p.m.count);
        load_inputs(&p);
        proved = run_symbolically(&p, why) &&
                 (s->call.collective == &gather_collective ? check_gather : check_allreduce)(&p, why);
    }
    for (int i = 0; i < s->rank_count * BUFFER_COUNT; i++)
        free(p.memory[i].at);
    free(p.memory);
    free(p.contents.at);
    free(p.pieces.at);
    free(p.ready.at);
    free(p.waits);
    matching_free(&p.m);
    return proved;
}
