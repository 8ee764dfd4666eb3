#include "words/stages.h"

#include "patterns/rounds/phases.h"
#include "patterns/rounds/plan.h"
#include "support/english.h"

#include <string.h>

/* A stage as it falls on this placement, or several in a row that do the same at one level. */
typedef struct {
    stage stage;
    int level, rounds;
    int groups_before, groups_after;
    int largest_before, largest_after; /* in ranks */
    int widest;                        /* the most groups that become one */
} merge;

typedef VECTOR(merge) merge_list;

static int largest_group(const grouping *groups)
{
    int largest = 0;
    for (int i = 0; i < groups->count; i++)
        largest = MAX(largest, groups->start[i + 1] - groups->start[i]);
    return largest;
}

static merge merge_between(const grouping *before, const grouping *after, stage how)
{
    merge m = {how, after->level, 1, before->count, after->count, largest_group(before), largest_group(after)};
    for (int i = 0; i < after->count; i++)
        m.widest = MAX(m.widest, after->member[i + 1] - after->member[i]);
    m.stage.lanes = how.lanes >= m.widest ? ALL_LANES : how.lanes;
    return m;
}

static bool continues(const merge *earlier, const merge *next)
{
    const stage *a = &earlier->stage, *b = &next->stage;
    return earlier->level == next->level && a->kind == b->kind && a->lanes == b->lanes && !a->fused && !b->fused &&
           (a->lanes == ALL_LANES || a->lanes == 1);
}

static merge_list list_merges(const layout *where, const plan *stages, bool rank_order)
{
    merge_list merges = {0};
    lineup row = lineup_new(where, 0, rank_order);
    grouping groups = grouping_first(&row);
    for (int i = 0; groups.count > 1; i++) {
        stage how = stages->at[MIN(i, stages->count - 1)];
        how.fused &= i < stages->count;
        grouping merged = grouping_merge(&row, &groups, how.radix);
        merge next = merge_between(&groups, &merged, how), *last = merges.count ? &merges.at[merges.count - 1] : NULL;
        if (last && continues(last, &next)) {
            last->rounds++;
            last->groups_after = next.groups_after;
            last->largest_after = next.largest_after;
            last->widest = MIN(last->widest * next.widest, (int)divide_up(next.largest_after, last->largest_before));
        } else {
            APPEND(merges) = next;
        }
        grouping_free(&groups);
        groups = merged;
    }
    grouping_free(&groups);
    lineup_free(&row);
    return merges;
}

static void append_members(GString *text, const merge *m, const level_map *map)
{
    for (int level = m->level; level >= 0; level--)
        if (level_below(map, level)->groups == m->groups_before) {
            append_counted(text, m->widest, level_below(map, level)->name);
            return;
        }
    g_string_append_printf(text, "%d groups of %s%d ranks", m->widest,
                           m->groups_before * m->largest_before == map->ranks.groups ? "" : "up to ",
                           m->largest_before);
}

/* `each` is "each", or "the root's" where only those groups take part. */
static void append_place(GString *text, const merge *m, const level_map *map, const char *each)
{
    const named_level *level = &map->levels[m->level];
    bool is_whole = m->groups_after == level->groups;
    const char *at_most = m->widest * m->groups_after == m->groups_before ? "" : "up to ";
    if (m->level == 0 && is_whole && m->largest_before == 1 && level->groups > 1) {
        g_string_append_printf(text, " inside %s host (%s%d ranks)", each, at_most, m->widest);
    } else {
        append_members(g_string_append(g_string_append(text, m->level == 0 ? " among " : " across "), at_most), m, map);
        g_string_append(text, is_whole ? "" : " at a time");
        if (level->groups > 1)
            g_string_append_printf(text, " in %s %s", each, level->name);
    }
    if (m->rounds > 1)
        g_string_append_printf(text, " in %d rounds", m->rounds);
}

static bool starts_at_root(const collective *c) { return c->input.owners == ROOT_ONLY; }
static bool ends_at_root(const collective *c) { return c->output.owners == ROOT_ONLY; }

static const char *stage_verb(const collective *c, const stage *how)
{
    if (!needs_scatter(c))
        return "allgather";
    if (how->kind == EXCHANGE)
        return c->counts == NO_DATA ? "exchange signals" : "exchange";
    if (how->lanes == 1)
        return c->counts == NO_DATA ? "signal a leader" : c->has_operator ? "reduce to a leader" : "pass to a leader";
    return c->has_operator ? "reduce-scatter" : "scatter";
}

static void append_manner(GString *text, const stage *how)
{
    if (how->kind == BOTH_WAYS)
        g_string_append(text, " both ways round a ring");
    if (how->kind != EXCHANGE && how->lanes != ALL_LANES && how->lanes > 1)
        g_string_append_printf(text, " to %d lanes", how->lanes);
    if (how->fused)
        g_string_append(text, " in the same messages");
}

static const char *way_back(const collective *c, bool only_leaders)
{
    if (c->counts == NO_DATA)
        return "release the others";
    return ends_at_root(c) ? "gather the result at the root" : only_leaders ? "broadcast" : "allgather";
}

void append_plan_words(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    const collective *c = call.collective;
    plan stages;
    reason why;
    plan_parse(choice_argument(chosen, "plan")->text, &stages, &why);
    merge_list merges = list_merges(map->layout, &stages, !call.commutative);
    bool scatters = false, only_leaders = true;
    const char *said = "";
    for (int i = 0; i < merges.count; i++) {
        const merge *m = &merges.at[needs_scatter(c) ? i : merges.count - 1 - i];
        const char *verb = stage_verb(c, &m->stage);
        g_string_append(text, i ? ", then" : "");
        if (!g_str_equal(verb, said))
            g_string_append_printf(text, "%s%s", i ? " " : "", verb);
        said = verb;
        append_place(text, m, map, starts_at_root(c) ? "the root's" : "each");
        append_manner(text, &m->stage);
        scatters |= m->stage.kind != EXCHANGE;
        only_leaders &= m->stage.kind == EXCHANGE || m->stage.lanes == 1;
    }
    if (scatters && needs_scatter(c) && needs_gather(c))
        g_string_append_printf(text, "; then %s back down the same levels", way_back(c, only_leaders));
    free(merges.at);
}

static const char *merge_verb(const collective *c)
{
    if (starts_at_root(c))
        return c->input.block_per_rank ? "scatter from a leader" : "broadcast from a leader";
    if (ends_at_root(c))
        return c->has_operator ? "reduce to a leader" : "gather at a leader";
    return "swap combined blocks";
}

void append_merge_words(GString *text, const choice *chosen, const level_map *map, call_shape call)
{
    const argument *radixes = choice_argument(chosen, "radix");
    plan stages = {MIN(radixes->count, MAX_STAGES)};
    for (int i = 0; i < stages.count; i++)
        stages.at[i] = (stage){SCATTER, radixes->numbers[i] < 2 ? WHOLE_LEVEL : (int)radixes->numbers[i], 1};
    merge_list merges = list_merges(map->layout, &stages, false);
    g_string_append(text, merge_verb(call.collective));
    for (int i = 0; i < merges.count; i++)
        append_place(g_string_append(text, i ? ", then" : ""),
                     &merges.at[starts_at_root(call.collective) ? merges.count - 1 - i : i], map, "each");
    free(merges.at);
}
