#include "patterns/rounds/outline.h"

#include "patterns/rounds/pipeline.h"

typedef struct {
    outline outline;
    int kept_ranks;
} cached_outline;

bool outline_leaves_out(const outline *o, span data)
{
    return o->only_length > 0 && o->slices.count == 1 && span_length(fraction_of((span){0, o->only_length}, data)) == 0;
}

void outline_add(outline *o, int from, int to, span data, int order)
{
    if (outline_leaves_out(o, data))
        return;
    const schedule *s = o->s;
    contribution added = {o->round, o->slice, from, to, order, o->replicated, o->only, data};
    if (schedule_keeps(s, from))
        APPEND(o->scripts[from - s->first_rank]) = added;
    if (to != from && schedule_keeps(s, to))
        APPEND(o->scripts[to - s->first_rank]) = added;
    o->contributions++;
    o->messages += to != from && !o->only.with_root;
}

void outline_set_order(outline *o, const int *ranks)
{
    int *order = o->slices.order[o->slice] = NEW_ARRAY(int, o->layout->ranks);
    int *position = o->slices.position[o->slice] = NEW_ARRAY(int, o->layout->ranks);
    for (int i = 0; i < o->layout->ranks; i++) {
        order[i] = ranks[i];
        position[ranks[i]] = i;
    }
}

static void release_outline(void *pattern)
{
    cached_outline *cached = pattern;
    outline *o = &cached->outline;
    for (int i = 0; i < cached->kept_ranks; i++)
        free(o->scripts[i].at);
    for (int slice = 0; slice < o->slices.count; slice++) {
        free(o->slices.order[slice]);
        free(o->slices.position[slice]);
    }
    free(o->scripts);
    free(cached);
}

/* With fewer elements than ranks most contributions are empty, and all ranks together may have p² of them. */
static int64_t only_length_of(const schedule *s, int64_t segments)
{
    return s->patterns_outlive_it || segments > 1 || has_block_per_rank(s->call.collective) ? 0 : s->call.count;
}

static const outline *outline_of(schedule *s, const choice *chosen, description *describe, int64_t segments)
{
    uint64_t key = hash_with(hash_with(chosen->key, s->call.commutative), s->first_rank);
    cached_outline *cached = pattern_find(s->patterns, key);
    if (cached)
        return &cached->outline;
    cached = NEW_ARRAY(cached_outline, 1);
    cached->kept_ranks = s->rank_count;
    outline *o = &cached->outline;
    *o = (outline){s->layout,
                   s->call.commutative,
                   .slices = {.count = 1},
                   .scripts = NEW_ARRAY(script, s->rank_count),
                   .s = s,
                   .only_length = only_length_of(s, segments)};
    describe(o, chosen);
    if (outline_too_long(o))
        s->messages += o->messages;
    o->s = NULL;
    size_t bytes = o->contributions * sizeof(contribution) + 2 * sizeof(int) * o->slices.count * s->layout->ranks;
    pattern_keep(s->patterns, (cached_pattern){key, cached, bytes, release_outline});
    return o;
}

void run_rounds(schedule *s, const choice *chosen, description *describe, int64_t segments)
{
    const outline *o = outline_of(s, chosen, describe, segments);
    pipeline run = pipeline_new(s, &o->slices, segments, chosen);
    pipeline_cut_evenly(&run);
    EACH_KEPT_RANK (rank, s)
        pipeline_play(&run, rank, &o->scripts[rank - s->first_rank]);
    pipeline_free(&run);
}
