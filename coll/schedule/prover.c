/* Runs the schedule on symbolic data: each run of a buffer holds a description of whose inputs it was made from. */
#include "schedule/prover.h"

#include "base/hash.h"
#include "schedule/audit.h"
#include "schedule/walker.h"

#include <inttypes.h>

/* What a run of units holds. Sets and bracketings are compared by 64-bit hashes. */
typedef struct {
    int64_t shift; /* a unit came from the input unit at its own offset plus this */
    uint64_t contributors, bracketing;
    int lowest, highest;
    bool in_rank_order;
} content;

/* In place of a bracketing: that of the first result for the same units. */
enum { AS_FIRST_RESULT = 0 };

/* In place of a content's index. */
enum { UNTOUCHED = -1, GARBAGE = -2 };

typedef struct {
    int64_t length;
    int content;
} piece;

typedef VECTOR(piece) piece_list;

typedef struct {
    const schedule *s;
    intervals *memory; /* by rank and buffer */
    VECTOR(content) contents;
    piece_list read, overwritten;
    uint64_t *ranks_below;   /* by rank: the set of all lower ones */
    intervals first_results; /* by input unit: the first content that had all ranks' contributions */
} proof;

static int add_content(proof *p, content value)
{
    APPEND(p->contents) = value;
    return p->contents.count - 1;
}

static intervals *memory_of(proof *p, int rank, place at) { return &p->memory[rank * BUFFER_COUNT + at.buffer]; }

static void store(proof *p, int rank, place at, int64_t length, int value)
{
    intervals *memory = memory_of(p, rank, at);
    intervals_assign(memory, intervals_isolate(memory, (span){at.offset, at.offset + length}), value);
}

static bool is_same_content(const proof *p, int one, int other)
{
    if (one == other || one < 0 || other < 0)
        return one == other;
    const content *a = &p->contents.at[one], *b = &p->contents.at[other];
    return a->shift == b->shift && a->contributors == b->contributors && a->bracketing == b->bracketing &&
           a->in_rank_order == b->in_rank_order;
}

static void load(proof *p, int rank, place at, int64_t length, piece_list *pieces)
{
    intervals *memory = memory_of(p, rank, at);
    cell_range range = intervals_isolate(memory, (span){at.offset, at.offset + length});
    pieces->count = 0;
    for (int i = range.first; i < range.last; i++) {
        piece next = {memory->at[i + 1].start - memory->at[i].start, memory->at[i].value};
        if (i > range.first && is_same_content(p, pieces->at[pieces->count - 1].content, next.content))
            pieces->at[pieces->count - 1].length += next.length;
        else
            APPEND(*pieces) = next;
    }
}

static int moved(proof *p, int value, int64_t distance)
{
    if (value < 0)
        return GARBAGE;
    content copy = p->contents.at[value];
    copy.shift -= distance;
    return distance == 0 ? value : add_content(p, copy);
}

static int reduced(proof *p, int left_value, int right_value, int64_t distance)
{
    if (left_value < 0 || right_value < 0)
        return GARBAGE;
    content left = p->contents.at[left_value], right = p->contents.at[right_value];
    if (left.shift - distance != right.shift)
        return GARBAGE;
    bool in_rank_order = left.in_rank_order && right.in_rank_order && left.highest + 1 == right.lowest;
    return add_content(p, (content){right.shift, left.contributors + right.contributors,
                                    hash_with(left.bracketing, right.bracketing), left.lowest, right.highest,
                                    in_rank_order});
}

/* Each rank of an allreduce ends with p pieces that were bracketed in p ways. Under one name they are one piece. */
static void store_reduction(proof *p, int rank, place at, int64_t length, int value)
{
    if (value < 0 || p->contents.at[value].contributors != p->ranks_below[p->s->rank_count]) {
        store(p, rank, at, length, value);
        return;
    }
    content renamed = p->contents.at[value];
    int64_t start = at.offset + renamed.shift;
    renamed.bracketing = AS_FIRST_RESULT;
    int as_first = add_content(p, renamed);
    cell_range range = intervals_isolate(&p->first_results, (span){start, start + length});
    for (cell *each = &p->first_results.at[range.first]; each < &p->first_results.at[range.last]; each++) {
        each->value = each->value < 0 ? value : each->value;
        bool is_as_first = p->contents.at[each->value].bracketing == p->contents.at[value].bracketing;
        store(p, rank, place_after(at, each->start - start), each[1].start - each->start,
              is_as_first ? as_first : value);
    }
}

static void reduce_into(proof *p, int rank, place target, piece operand, int64_t distance)
{
    load(p, rank, target, operand.length, &p->overwritten);
    for (int i = 0; i < p->overwritten.count; i++) {
        piece old = p->overwritten.at[i];
        store_reduction(p, rank, target, old.length, reduced(p, operand.content, old.content, distance));
        target = place_after(target, old.length);
    }
}

static void move_data(proof *p, int from, place source, const walked_step *writer, place target, int64_t count)
{
    int64_t distance = target.offset - source.offset;
    load(p, from, source, count, &p->read);
    for (int i = 0; i < p->read.count; i++) {
        piece each = p->read.at[i];
        if (writer->step->kind == REDUCE)
            reduce_into(p, writer->rank, target, each, distance);
        else
            store(p, writer->rank, target, each.length, moved(p, each.content, distance));
        target = place_after(target, each.length);
    }
}

static void run_step(void *user, walked_step *reader, walked_step *writer)
{
    proof *p = user;
    const step *read = reader->step;
    if (read->runs.count == 0)
        move_data(p, reader->rank, read->source, writer, writer->step->target, read->count);
    int64_t done = 0;
    for (int i = 0; i < read->runs.count; i++) {
        copied_run run = step_run(p->s, read, i, done);
        move_data(p, reader->rank, run.source, writer, run.target, run.count);
        done += run.count;
    }
}

/* Rank r's input is content r. */
static void load_inputs(proof *p)
{
    for (int rank = 0; rank < p->s->rank_count; rank++) {
        place at = schedule_input(p->s, rank);
        int64_t length = call_input_length(&p->s->call, rank);
        add_content(p, (content){-at.offset, scramble(rank), scramble(rank), rank, rank, true});
        if (length > 0)
            store(p, rank, at, length, rank);
        p->ranks_below[rank + 1] = p->ranks_below[rank] + scramble(rank);
    }
}

static bool check_holding(proof *p, int rank, const holding *wanted, reason *why)
{
    uint64_t contributors = p->ranks_below[wanted->first_rank + wanted->ranks] - p->ranks_below[wanted->first_rank];
    int64_t at = wanted->in_output.start, shift = wanted->in_input - at;
    load(p, rank, place_in(OUTPUT, at), span_length(wanted->in_output), &p->read);
    for (int i = 0; i < p->read.count; at += p->read.at[i++].length) {
        int value = p->read.at[i].content;
        if (wanted->ranks == 0) {
            if (value != (call_is_in_place(&p->s->call, rank) ? rank : UNTOUCHED))
                return because(why, "element %" PRId64 " of rank %d is overwritten", at, rank);
            continue;
        }
        if (value < 0 || p->contents.at[value].shift != shift || p->contents.at[value].contributors != contributors)
            return wanted->ranks == 1
                       ? because(why, "rank %d does not get the block of rank %d", rank, wanted->first_rank)
                       : because(why, "element %" PRId64 " of rank %d does not get each contribution once", at, rank);
        if (!p->s->call.commutative && !p->contents.at[value].in_rank_order)
            return because(why, "element %" PRId64 " of rank %d is not reduced in rank order", at, rank);
    }
    return true;
}

static bool is_same_reduction(const holding *a, const holding *b)
{
    return a->ranks > 1 && a->ranks == b->ranks && a->first_rank == b->first_rank && a->in_input == b->in_input &&
           a->in_output.start == b->in_output.start && a->in_output.end == b->in_output.end;
}

/* Both ranks are known to hold the right contributions there. */
static bool check_bracketing(proof *p, int rank, int other, span data, reason *why)
{
    load(p, rank, place_in(OUTPUT, data.start), span_length(data), &p->read);
    int64_t at = data.start;
    for (int i = 0; i < p->read.count; at += p->read.at[i++].length) {
        load(p, other, place_in(OUTPUT, at), p->read.at[i].length, &p->overwritten);
        for (int j = 0; j < p->overwritten.count; j++)
            if (p->contents.at[p->overwritten.at[j].content].bracketing !=
                p->contents.at[p->read.at[i].content].bracketing)
                return because(why, "ranks %d and %d bracket element %" PRId64 " differently", other, rank, at);
    }
    return true;
}

static bool check_holdings(proof *p, bool bracketed_alike, reason *why)
{
    holding previous = {0};
    int previous_rank = 0;
    for (int rank = 0; rank < p->s->rank_count; rank++)
        for (holding wanted = {0}; call_next_holding(&p->s->call, rank, &wanted);) {
            if (span_length(wanted.in_output) == 0)
                continue;
            if (!check_holding(p, rank, &wanted, why))
                return false;
            if (bracketed_alike && is_same_reduction(&wanted, &previous) &&
                !check_bracketing(p, rank, previous_rank, wanted.in_output, why))
                return false;
            previous = wanted;
            previous_rank = rank;
        }
    return true;
}

static bool prove(const schedule *s, bool bracketed_alike, reason *why)
{
    proof p = {.s = s,
               .memory = NEW_ARRAY(intervals, s->rank_count * BUFFER_COUNT),
               .ranks_below = NEW_ARRAY(uint64_t, s->rank_count + 1)};
    load_inputs(&p);
    bool proved = schedule_walk(s, run_step, &p, why) && check_holdings(&p, bracketed_alike, why);
    for (int i = 0; i < s->rank_count * BUFFER_COUNT; i++)
        free(p.memory[i].at);
    free(p.memory);
    free(p.first_results.at);
    free(p.contents.at);
    free(p.read.at);
    free(p.overwritten.at);
    free(p.ranks_below);
    return proved;
}

bool schedule_prove_answer(const schedule *s, reason *why) { return prove(s, false, why); }

bool schedule_prove(const schedule *s, reason *why)
{
    for (int rank = 0; rank < s->rank_count; rank++)
        if (!audit_steps(s, rank, why))
            return false;
    return prove(s, true, why);
}
