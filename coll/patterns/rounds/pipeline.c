#include "patterns/rounds/pipeline.h"

/* span_part rounds down, so a fraction such as 1/3 comes out a little low. This much makes up for it. */
enum { ROUNDING_SLACK = 8 };

__extension__ typedef unsigned __int128 product;

static int64_t scale(int64_t fraction, int64_t length)
{
    return (int64_t)((product)fraction * length >> FRACTION_BITS);
}

static int64_t offset_at(int64_t fraction, int64_t length)
{
    return fraction == 0 ? 0 : scale(LESSER(fraction + ROUNDING_SLACK, WHOLE.end), length);
}

span fraction_of(span data, span part)
{
    int64_t length = span_length(data);
    return (span){data.start + offset_at(part.start, length), data.start + offset_at(part.end, length)};
}

/* Each piece is an equal part of WHOLE, however long it is. */
static int64_t offset_in_line(const int64_t *starts, int pieces, int64_t fraction)
{
    int64_t scaled = (fraction + ROUNDING_SLACK) * pieces, index = scaled >> FRACTION_BITS, rest = scaled % WHOLE.end;
    bool at_border = rest <= (int64_t)ROUNDING_SLACK * pieces;
    return starts[index] + (at_border ? 0 : scale(rest, starts[index + 1] - starts[index]));
}

/* The longer segments come first, so a limit that is counted in one segment holds back the next. */
static int64_t start_of_segment(const pipeline *run, int64_t length, int segment)
{
    int64_t grains = divide_up(length, run->grain), longer = grains % run->segments;
    int64_t start = run->grain * (segment * (grains / run->segments) + LESSER(segment, longer));
    return LESSER(start, length);
}

static span slice_of(const pipeline *run, span data, int segment, int slice)
{
    if (run->grain > 0)
        data = (span){start_of_segment(run, data.end, segment), start_of_segment(run, data.end, segment + 1)};
    else if (run->segments > 1)
        data = span_part(data, segment, run->segments);
    return run->slices->count > 1 ? span_part(data, slice, run->slices->count) : data;
}

static span block_of(const call_shape *call, int rank)
{
    return call->starts ? (span){call->starts[rank], call->starts[rank + 1]}
                        : (span){rank * call->count, (rank + 1) * call->count};
}

static int64_t *line_of(const pipeline *run, int segment, int slice)
{
    return run->piece_starts + ((int64_t)segment * run->slices->count + slice) * run->s->call.ranks;
}

static span piece_in_line(const pipeline *run, int rank, int segment, int slice)
{
    const int *position = run->slices->position[slice];
    const int64_t *start = line_of(run, segment, slice) + (position ? position[rank] : rank);
    return (span){start[0], start[1]};
}

/* Where the user has the piece that is at this position of its line. */
static span piece_in_buffer(const pipeline *run, int position, int segment, int slice)
{
    const int *order = run->slices->order[slice];
    return slice_of(run, block_of(&run->s->call, order ? order[position] : position), segment, slice);
}

static void line_up_pieces(pipeline *run)
{
    schedule *s = run->s;
    int ranks = s->call.ranks;
    int64_t *next = run->piece_starts = NEW_ARRAY(int64_t, (int64_t)run->segments * run->slices->count * ranks + 1);
    run->in_rank_order = true;
    for (int segment = 0; segment < run->segments; segment++)
        for (int slice = 0; slice < run->slices->count; slice++)
            for (int i = 0; i < ranks; i++, next++) {
                span piece = piece_in_buffer(run, i, segment, slice);
                next[1] = next[0] + span_length(piece);
                run->in_rank_order &= piece.start == next[0];
                if (run->packs && s->call.collective->input.block_per_rank)
                    schedule_add_run(s, &run->reordering, piece);
            }
    run->packs &= !run->in_rank_order;
    for (int rank = 0; rank < ranks && s->call.collective->output.block_per_rank && run->packs; rank++)
        for (int segment = 0; segment < run->segments; segment++)
            for (int slice = 0; slice < run->slices->count; slice++)
                schedule_add_run(s, &run->reordering, piece_in_line(run, rank, segment, slice));
}

pipeline pipeline_new(schedule *s, const slicing *slices, int64_t segments, const choice *chosen)
{
    pipeline run = {s, slices, (int)LESSER(segments, s->call.count), .round = {.s = s, .length = s->call.count},
                    .packs = choice_value(chosen, "pack", 0)};
    run.round.most_awaited = choice_value(chosen, "awaited", 0);
    s->receives_early &= run.round.most_awaited == 0;
    run.round.segments_ahead = (int)choice_value(chosen, "ahead", 0);
    if (has_block_per_rank(s->call.collective) && !schedule_too_long(s)) {
        line_up_pieces(&run);
        run.round.length = block_of(&s->call, s->call.ranks - 1).end;
    }
    return run;
}

void pipeline_cut_evenly(pipeline *run)
{
    enum { LEAST_GRAINS = 8 };
    const call_shape *call = &run->s->call;
    int64_t grain = (int64_t)call->ranks * run->slices->count;
    if (!has_block_per_rank(call->collective) && run->segments > 1 &&
        call->count / run->segments >= LEAST_GRAINS * grain)
        run->grain = grain;
}

void pipeline_free(pipeline *run)
{
    round_free(&run->round);
    free(run->piece_starts);
}

/* Copies the rank's own block from its input into the line, or from the line to its output. */
static void copy_own_block(pipeline *run, int rank, bool into_line)
{
    schedule *s = run->s;
    span own = block_of(&s->call, rank), block = {0, span_length(own)};
    for (int segment = 0; segment < run->segments; segment++)
        for (int slice = 0; slice < run->slices->count; slice++) {
            span piece = slice_of(run, block, segment, slice);
            int64_t start = run->packs ? piece_in_line(run, rank, segment, slice).start : own.start + piece.start;
            place in_line = place_in(run->round.home, start);
            if (into_line)
                schedule_local(s, rank, COPY, place_after(schedule_input(s, rank), piece.start), in_line,
                               span_length(piece));
            else
                schedule_local(s, rank, COPY, in_line, place_in(OUTPUT, piece.start), span_length(piece));
        }
}

static void take_input(pipeline *run, int rank)
{
    schedule *s = run->s;
    const collective *c = s->call.collective;
    round_builder *r = &run->round;
    bool in_place = call_is_in_place(&s->call, rank);
    r->rank = rank;
    if (c->output.block_per_rank) {
        r->home = run->packs ? WORK : OUTPUT;
        r->starts_at_home = true;
        if (!in_place || r->home != OUTPUT)
            copy_own_block(run, rank, true);
    } else if (c->input.block_per_rank) {
        r->home = WORK;
        r->starts_at_home = in_place || run->packs;
        if (run->packs)
            schedule_pack(s, rank, schedule_input(s, rank).buffer, run->reordering, place_in(WORK, 0));
        else if (in_place)
            schedule_local(s, rank, COPY, schedule_input(s, rank), place_in(WORK, 0), r->length);
    } else {
        r->home = call_output_blocks(&s->call, rank) > 0 ? OUTPUT : WORK;
        r->starts_at_home = in_place;
    }
}

static void give_output(pipeline *run, int rank)
{
    schedule *s = run->s;
    const collective *c = s->call.collective;
    holding result = {0};
    if (c->output.block_per_rank) {
        if (run->packs)
            schedule_pack(s, rank, WORK, run->reordering, place_in(OUTPUT, 0));
    } else if (c->input.block_per_rank) {
        copy_own_block(run, rank, false);
    } else if (call_next_holding(&s->call, rank, &result) && result.ranks > 0) {
        round_bring_home(&run->round, result.in_output);
    }
}

static bool applies(const pipeline *run, const contribution *each, int segment)
{
    const call_shape *call = &run->s->call;
    condition only = each->only;
    if (only.segments != EVERY_SEGMENT && (only.segments == ODD_SEGMENTS) != segment % 2)
        return false;
    /* A root that is the only source has it all already. */
    if (each->to == call->root && call->collective->input.owners == ROOT_ONLY)
        return false;
    if (only.first == only.end)
        return true;
    int root = run->slices->position[each->slice][call->root];
    return (root >= only.first && root < only.end) == only.with_root;
}

static span units_of(const pipeline *run, const contribution *each, int segment)
{
    const call_shape *call = &run->s->call;
    if (!run->piece_starts)
        return fraction_of(slice_of(run, (span){0, call->count}, segment, each->slice), each->data);
    const int64_t *line = line_of(run, segment, each->slice);
    return (span){offset_in_line(line, call->ranks, each->data.start),
                  offset_in_line(line, call->ranks, each->data.end)};
}

static void add_units(pipeline *run, const contribution *each, span units)
{
    round_add(&run->round, each->from, each->to, units, each->order, each->replicated);
}

/* Adds a span of the line as the runs of the user's buffer that hold it. */
static void add_where_they_lie(pipeline *run, const contribution *each, int segment, span units)
{
    const int64_t *line = line_of(run, segment, each->slice);
    span joined = {0, 0};
    for (int i = (int)scale(each->data.start, run->s->call.ranks); line[i] < units.end; i++) {
        span part = span_overlap(units, (span){line[i], line[i + 1]});
        if (span_length(part) <= 0)
            continue;
        int64_t shift = piece_in_buffer(run, i, segment, each->slice).start - line[i];
        if (joined.end != part.start + shift) {
            add_units(run, each, joined);
            joined.start = part.start + shift;
        }
        joined.end = part.end + shift;
    }
    add_units(run, each, joined);
}

static void add_contribution(pipeline *run, const contribution *each, int segment)
{
    span units = units_of(run, each, segment);
    if (run->piece_starts && !run->packs && !run->in_rank_order)
        add_where_they_lie(run, each, segment, units);
    else
        add_units(run, each, units);
}

/* In each tick, segment s is in round tick - s. So [first, end) of the script is under way. */
static void play_tick(pipeline *run, const script *own, int first, int end, int tick)
{
    for (int i = first; i < end; i++) {
        const contribution *each = &own->at[i];
        int segment = tick - each->round;
        if (applies(run, each, segment))
            add_contribution(run, each, segment);
        if (i + 1 < end && each[1].round == each->round)
            continue;
        run->round.queue = run->queues ? &run->queues[each->round] : NULL;
        round_close(&run->round);
    }
}

void pipeline_play(pipeline *run, int rank, const script *own)
{
    bool limits_receives = run->round.most_awaited > 0 || run->round.segments_ahead > 0;
    int rounds = own->count > 0 && limits_receives ? own->at[own->count - 1].round + 1 : 0;
    run->queues = rounds > 0 ? NEW_ARRAY(receive_queue, rounds) : NULL;
    take_input(run, rank);
    for (int tick = 0, first = 0, end = 0; first < own->count && !schedule_too_long(run->s); tick++) {
        tick = GREATER(tick, own->at[first].round);
        while (end < own->count && own->at[end].round <= tick)
            end++;
        play_tick(run, own, first, end, tick);
        while (first < end && tick - own->at[first].round == run->segments - 1)
            first++;
    }
    give_output(run, rank);
    for (int round = 0; round < rounds; round++)
        free(run->queues[round].steps.at);
    free(run->queues);
}
