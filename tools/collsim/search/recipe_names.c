#include "search/recipe_names.h"

#include <math.h>
#include <string.h>

static int least_radix(const lineup *row, const grouping *before, const grouping *merged, int radix)
{
    int widest = 0;
    for (int group = 0; group < merged->count; group++)
        widest = MAX(widest, merged->member[group + 1] - merged->member[group]);
    grouping other = grouping_merge(row, before, MAX(widest, 2));
    bool same = other.count == merged->count && memcmp(other.start, merged->start, other.count * sizeof(int)) == 0;
    grouping_free(&other);
    return same ? MAX(widest, 2) : radix;
}

/* Spells out the stages that the plan really has on this machine, so that equal plans get equal names. */
static bool normalise(const search *s, plan *stages)
{
    lineup row = lineup_new(s->net->layout, 0, !s->call.commutative);
    grouping groups = grouping_first(&row);
    plan real = {0};
    while (groups.count > 1 && real.count < MAX_STAGES) {
        stage next = stages->at[MIN(real.count, stages->count - 1)];
        grouping merged = grouping_merge(&row, &groups, next.radix);
        next.radix = least_radix(&row, &groups, &merged, next.radix);
        next.fused &= real.count > 0 && real.at[real.count - 1].kind == SCATTER;
        next.lanes = next.lanes >= next.radix || next.kind == EXCHANGE ? ALL_LANES : next.lanes;
        next.kind = next.kind == BOTH_WAYS && next.radix <= 3 ? SCATTER : next.kind;
        real.at[real.count++] = next;
        grouping_free(&groups);
        groups = merged;
    }
    bool complete = groups.count == 1;
    grouping_free(&groups);
    lineup_free(&row);
    *stages = real;
    return complete && real.count > 0;
}

char *recipe_name(const search *s, recipe r)
{
    char text[MAX_VALUE_LENGTH];
    if (!normalise(s, &r.stages) || !plan_format(&r.stages, text))
        return NULL;
    GString *name = g_string_new(NULL);
    g_string_printf(name, "mixed:plan=%s", text);
    if (s->call.collective->counts == NO_DATA)
        return g_string_free(name, false);
    if (r.awaited >= s->call.count * s->call.unit * s->call.ranks)
        r.awaited = 0; /* no rank gets that much in a round */
    int in_flight = r.packs ? MIN(r.in_flight, 2 << g_bit_storage(2 * r.segments * r.ports - 1)) : r.in_flight;
    in_flight = r.packs && r.segments * r.ports == 1 ? MESSAGES_IN_FLIGHT : in_flight;
    g_string_append_printf(name, ":segments=%d:ports=%d:in_flight=%d:awaited=%d:ahead=%d", r.segments, r.ports,
                           in_flight, r.awaited, r.ahead < r.segments ? r.ahead : 0);
    if (!r.packs)
        g_string_append(name, ":pack=0");
    if (r.owners > 0 && r.stages.at[0].kind != EXCHANGE && s->call.count > 1)
        g_string_append_printf(name, ":owners=%d", r.owners);
    return g_string_free(name, false);
}

recipe recipe_of(const choice *chosen)
{
    recipe r = {.segments = (int)choice_value(chosen, "segments", 1),
                .ports = (int)choice_value(chosen, "ports", 1),
                .in_flight = (int)choice_value(chosen, "in_flight", MESSAGES_IN_FLIGHT),
                .awaited = (int)choice_value(chosen, "awaited", 0),
                .ahead = (int)choice_value(chosen, "ahead", 0),
                .packs = choice_value(chosen, "pack", 1),
                .owners = (int)choice_value(chosen, "owners", 0)};
    reason why;
    plan_parse(choice_argument(chosen, "plan")->text, &r.stages, &why);
    return r;
}
