#include "schedule/schedule.h"

#include <limits.h>
#include <string.h>

enum { FIRST_CHANNEL_ROOM = 16 };

schedule *schedule_new(const layout *where, call_shape call, int rank)
{
    int rank_count = rank == ALL_RANKS ? where->ranks : 1;
    schedule *s = allocate_zeroed(1, sizeof *s + rank_count * sizeof(rank_steps));
    *s = (schedule){.layout = where,
                    .call = call,
                    .first_rank = rank == ALL_RANKS ? 0 : rank,
                    .rank_count = rank_count,
                    .in_flight = MESSAGES_IN_FLIGHT,
                    .references = 1};
    s->call.ranks = where->ranks;
    if (call.starts)
        s->call.starts =
            memcpy(NEW_ARRAY(int64_t, where->ranks + 1), call.starts, (where->ranks + 1) * sizeof(int64_t));
    s->ranks = (rank_steps *)(s + 1); /* one allocation, since a call reads both */
    s->history = NEW_ARRAY(rank_history, s->rank_count);
    return s;
}

void history_free(rank_history *history)
{
    for (int each = 0; each < BUFFER_COUNT; each++)
        hazards_free(&history->touched[each]);
    free(history->channels);
    free(history->next_in_channel.at);
}

void schedule_finish(schedule *s)
{
    for (int i = 0; s->history && i < s->rank_count; i++)
        history_free(&s->history[i]);
    free(s->history);
    s->history = NULL;
    s->patterns = NULL;
}

void schedule_free(schedule *s)
{
    if (!s || --s->references > 0)
        return;
    schedule_finish(s);
    for (int i = 0; i < s->rank_count; i++) {
        RECYCLE(s->ranks[i].steps);
        free(s->ranks[i].links.at);
    }
    RECYCLE(s->runs);
    free(s->earlier.at);
    free((void *)s->call.starts);
    free(s);
}

size_t schedule_own_bytes(const schedule *s)
{
    return sizeof *s + s->ranks->steps.room * sizeof(step) + s->ranks->links.room * sizeof(step_link) +
           s->runs.room * sizeof(span) + (s->call.starts ? s->call.ranks * sizeof(int64_t) : 0);
}

place schedule_input(const schedule *s, int rank)
{
    int64_t offset;
    bool in_output = call_input_lies_in_output(&s->call, rank, &offset);
    return place_in(in_output ? OUTPUT : INPUT, offset);
}

static int channel_key(int peer, step_kind kind) { return 1 + 2 * peer + (int)kind; }

static channel *probe(channel *table, int room, int key)
{
    const unsigned golden_ratio = 2654435761U; /* of 2^32: Knuth's multiplicative hash */
    unsigned slot = (unsigned)key * golden_ratio >> CHAR_BIT;
    while (table[slot & (room - 1)].key != 0 && table[slot & (room - 1)].key != key)
        slot++;
    return &table[slot & (room - 1)];
}

static channel *find_channel(rank_history *history, int key)
{
    if (2 * history->channel_count >= history->channel_room) {
        int room = GREATER(FIRST_CHANNEL_ROOM, 2 * history->channel_room);
        channel *table = NEW_ARRAY(channel, room);
        for (int i = 0; i < history->channel_room; i++)
            if (history->channels[i].key)
                *probe(table, room, history->channels[i].key) = history->channels[i];
        free(history->channels);
        history->channels = table;
        history->channel_room = room;
    }
    channel *found = probe(history->channels, history->channel_room, key);
    history->channel_count += found->key == 0;
    found->key = key;
    return found;
}

static span touched_by(place at, const step *next) { return (span){at.offset, at.offset + next->count}; }

static span hull_of(const schedule *s, run_list list)
{
    const span *runs = &s->runs.at[list.first];
    span hull = runs[0];
    for (int i = 1; i < list.count; i++)
        hull = (span){LESSER(hull.start, runs[i].start), GREATER(hull.end, runs[i].end)};
    return hull;
}

span step_source_span(const schedule *s, const step *reader)
{
    return reader->runs.count > 0 && !reader->unpacks ? hull_of(s, reader->runs) : touched_by(reader->source, reader);
}

span step_target_span(const schedule *s, const step *writer)
{
    return writer->unpacks ? hull_of(s, writer->runs) : touched_by(writer->target, writer);
}

/* Makes the message wait for the one that is `in_flight` before it. Gives its sequence. */
static int join_channel(rank_history *history, channel *pair, int in_flight, int index, step_list *earlier)
{
    while (history->next_in_channel.count <= index)
        APPEND(history->next_in_channel) = 0;
    int *next = history->next_in_channel.at;
    if (pair->messages == 0)
        pair->oldest = index;
    else
        next[pair->newest] = index;
    pair->newest = index;
    if (pair->messages >= in_flight) {
        APPEND(*earlier) = pair->oldest;
        pair->oldest = next[pair->oldest];
    }
    return pair->messages++;
}

int history_record(rank_history *history, const schedule *s, int rank, const step *next, int index, step_list *earlier)
{
    if (next->kind != RECEIVE && next->source.buffer != INPUT)
        hazards_read(&history->touched[next->source.buffer], step_source_span(s, next), index, earlier);
    if (next->kind != SEND)
        hazards_write(&history->touched[next->target.buffer], step_target_span(s, next), index, earlier);
    if (next->kind != SEND && next->kind != RECEIVE)
        return 0;

    if (s->layout->one_local_receive && next->kind == RECEIVE && next->count * s->call.unit > SMALL_MESSAGE_BYTES &&
        s->layout->host[next->peer] == s->layout->host[rank]) {
        if (history->large_local_receive)
            APPEND(*earlier) = history->large_local_receive - 1;
        history->large_local_receive = index + 1;
    }
    channel *pair = find_channel(history, channel_key(next->peer, next->kind));
    return join_channel(history, pair, s->in_flight, index, earlier);
}

static void add_step(schedule *s, int rank, step next)
{
    rank_steps *own = schedule_of(s, rank);
    int index = own->steps.count;
    next.sequence = history_record(schedule_history(s, rank), s, rank, &next, index, &s->earlier);
    next.waiters = -1;
    for (int i = 0; i < s->earlier.count; i++) {
        int *waiters = &own->steps.at[s->earlier.at[i]].waiters;
        if (*waiters >= 0 && own->links.at[*waiters].step == index)
            continue;
        APPEND(own->links) = (step_link){index, *waiters};
        *waiters = own->links.count - 1;
        next.waits++;
    }
    s->earlier.count = 0;
    if (next.target.buffer == WORK)
        own->work = GREATER(own->work, step_target_span(s, &next).end);
    if (next.kind != COPY)
        own->first_closing_copy = index + 1;
    APPEND(own->steps) = next;
    s->messages += next.kind == SEND;
}

static void add_in_pieces(schedule *s, int rank, step_kind kind, int peer, place source, place target, int64_t count)
{
    int64_t most = count * s->call.unit <= MAX_MESSAGE_BYTES ? count : GREATER(1, MAX_MESSAGE_BYTES / s->call.unit);
    for (int64_t done = 0; done < count; done += most)
        add_step(s, rank,
                 (step){.kind = kind,
                        .peer = peer,
                        .source = place_after(source, done),
                        .target = place_after(target, done),
                        .count = LESSER(most, count - done)});
}

void schedule_send(schedule *s, int rank, int to, place source, int64_t count)
{
    add_in_pieces(s, rank, SEND, to, source, source, count);
}

static bool would_wait(const schedule *s, int rank, place target, int64_t count)
{
    hazards *touched = &schedule_history(s, rank)->touched[target.buffer];
    span units = {target.offset, target.offset + count};
    return s->earlier.count > 0 || span_length(hazards_unwritten(touched, units)) < count ||
           hazards_read_since(touched, units, 0);
}

/* Into scratch that no step has had. A copy then does the waiting. */
static void receive_early(schedule *s, int rank, int from, place target, int64_t count)
{
    step_list earlier = s->earlier;
    s->earlier = (step_list){0};
    schedule_history(s, rank)->scratch_next = schedule_of(s, rank)->scratch;
    place arrival = schedule_scratch(s, rank, count);
    add_in_pieces(s, rank, RECEIVE, from, arrival, arrival, count);
    free(s->earlier.at);
    s->earlier = earlier;
    schedule_local(s, rank, COPY, arrival, target, count);
}

void schedule_receive(schedule *s, int rank, int from, place target, int64_t count)
{
    int sequence = find_channel(schedule_history(s, rank), channel_key(from, RECEIVE))->messages;
    if (count > 0 && is_received_early(s, sequence, count * s->call.unit) && would_wait(s, rank, target, count))
        receive_early(s, rank, from, target, count);
    else
        add_in_pieces(s, rank, RECEIVE, from, target, target, count);
}

void schedule_local(schedule *s, int rank, step_kind kind, place source, place target, int64_t count)
{
    add_in_pieces(s, rank, kind, rank, source, target, count);
}

place schedule_scratch(schedule *s, int rank, int64_t count)
{
    int64_t *next = &schedule_history(s, rank)->scratch_next;
    rank_steps *own = schedule_of(s, rank);
    *next += count;
    own->scratch = GREATER(own->scratch, *next);
    return place_in(SCRATCH, *next - count);
}

void schedule_add_run(schedule *s, run_list *list, span run)
{
    if (span_length(run) == 0)
        return;
    if (list->count == 0)
        list->first = s->runs.count;
    if (list->count > 0 && s->runs.at[s->runs.count - 1].end == run.start) {
        s->runs.at[s->runs.count - 1].end = run.end;
        return;
    }
    APPEND(s->runs) = run;
    list->count++;
}

static int64_t add_copy_of_runs(schedule *s, int rank, step copy)
{
    for (int i = 0; i < copy.runs.count; i++)
        copy.count += span_length(s->runs.at[copy.runs.first + i]);
    if (copy.count > 0)
        add_step(s, rank, copy);
    return copy.count;
}

int64_t schedule_pack(schedule *s, int rank, buffer source, run_list runs, place target)
{
    return add_copy_of_runs(s, rank, (step){COPY, rank, .runs = runs, .source = place_in(source, 0), .target = target});
}

void schedule_unpack(schedule *s, int rank, place source, buffer target, run_list runs)
{
    add_copy_of_runs(
        s, rank, (step){COPY, rank, .runs = runs, .unpacks = true, .source = source, .target = place_in(target, 0)});
}
