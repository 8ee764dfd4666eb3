#include "schedule/schedule.h"

schedule *schedule_new(const layout *where, call_shape call, int rank)
{
    schedule *s = NEW_ARRAY(schedule, 1);
    *s = (schedule){.layout = where,
                    .call = call,
                    .first_rank = rank == ALL_RANKS ? 0 : rank,
                    .rank_count = rank == ALL_RANKS ? where->ranks : 1};
    s->call.ranks = where->ranks;
    s->ranks = NEW_ARRAY(rank_steps, s->rank_count);
    s->history = NEW_ARRAY(rank_history, s->rank_count);
    return s;
}

void history_free(rank_history *history)
{
    for (int each = 0; each < BUFFER_COUNT; each++)
        hazards_free(&history->touched[each]);
    free(history->channels);
}

void schedule_finish(schedule *s)
{
    for (int i = 0; s->history && i < s->rank_count; i++)
        history_free(&s->history[i]);
    free(s->history);
    s->history = NULL;
}

void schedule_free(schedule *s)
{
    if (!s)
        return;
    schedule_finish(s);
    for (int i = 0; i < s->rank_count; i++) {
        free(s->ranks[i].steps.at);
        free(s->ranks[i].links.at);
    }
    free(s->ranks);
    free(s->earlier.at);
    free(s);
}

static channel *probe(channel *table, int room, int key)
{
    unsigned slot = (unsigned)key * 2654435761U >> 8;
    while (table[slot & (room - 1)].key != 0 && table[slot & (room - 1)].key != key)
        slot++;
    return &table[slot & (room - 1)];
}

static channel *find_channel(rank_history *history, int key)
{
    if (2 * history->channel_count >= history->channel_room) {
        int room = GREATER(32, 2 * history->channel_room);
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

int history_record(rank_history *history, const schedule *s, int rank, const step *next, int index, step_list *earlier)
{
    if (next->kind != RECEIVE && next->source.buffer != INPUT)
        hazards_read(&history->touched[next->source.buffer], touched_by(next->source, next), index, earlier);
    if (next->kind != SEND)
        hazards_write(&history->touched[next->target.buffer], touched_by(next->target, next), index, earlier);
    if (next->kind != SEND && next->kind != RECEIVE)
        return 0;

    if (next->kind == RECEIVE && next->count * s->call.unit > SMALL_MESSAGE_BYTES &&
        s->layout->host[next->peer] == s->layout->host[rank]) {
        if (history->large_local_receive)
            APPEND(*earlier) = history->large_local_receive - 1;
        history->large_local_receive = index + 1;
    }
    channel *pair = find_channel(history, 1 + 2 * next->peer + (int)next->kind);
    int *oldest = &pair->latest[pair->messages % MESSAGES_IN_FLIGHT];
    if (pair->messages >= MESSAGES_IN_FLIGHT)
        APPEND(*earlier) = *oldest;
    *oldest = index;
    return pair->messages++;
}

static void add_step(schedule *s, int rank, step next)
{
    rank_steps *own = schedule_of(s, rank);
    int index = own->steps.count;
    s->earlier.count = 0;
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
    APPEND(own->steps) = next;
    s->messages += next.kind == SEND;
}

static void add_in_pieces(schedule *s, int rank, step_kind kind, int peer, place source, place target, int64_t count)
{
    if (count <= 0 || !schedule_keeps(s, rank))
        return;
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

void schedule_receive(schedule *s, int rank, int from, place target, int64_t count)
{
    add_in_pieces(s, rank, RECEIVE, from, target, target, count);
}

void schedule_local(schedule *s, int rank, step_kind kind, place source, place target, int64_t count)
{
    add_in_pieces(s, rank, kind, rank, source, target, count);
}

place schedule_scratch(schedule *s, int rank, int64_t count)
{
    if (!schedule_keeps(s, rank))
        return place_in(SCRATCH, 0);
    int64_t *next = &schedule_history(s, rank)->scratch_next;
    rank_steps *own = schedule_of(s, rank);
    *next += count;
    own->scratch = GREATER(own->scratch, *next);
    return place_in(SCRATCH, *next - count);
}
