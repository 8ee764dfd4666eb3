#include "patterns/rounds/mixed.h"

#include "patterns/rounds/stages.h"

static plan plan_of(const choice *chosen)
{
    plan stages;
    reason why;
    plan_parse(choice_argument(chosen, "plan")->text, &stages, &why);
    return stages;
}

bool mixed_serves(const choice *chosen, call_shape call, reason *why)
{
    const collective *c = call.collective;
    bool has_blocks = has_block_per_rank(c), reorders = choice_value(chosen, "ports", 1) > 1;
    plan stages = plan_of(chosen);
    for (const stage *each = stages.at; each < stages.at + stages.count; each++) {
        if (each->kind == EXCHANGE && (has_blocks || c->has_root))
            return because(why, "%s has no use for x and f stages", c->name);
        if (each->lanes != ALL_LANES && has_blocks)
            return because(why, "in %s every rank owns a block, so its stages have no leaders or lanes", c->name);
        reorders |= each->kind == BOTH_WAYS;
    }
    return call.commutative || !reorders || because(why, "b stages and several ports need an operator that commutes");
}

static void describe_mixed(outline *o, const choice *chosen)
{
    plan stages = plan_of(chosen);
    describe_stages(o, chosen->collective, &stages, (int)choice_value(chosen, "ports", 1),
                    (int)choice_value(chosen, "owners", 0));
}

void run_mixed(schedule *s, const choice *chosen)
{
    run_rounds(s, chosen, describe_mixed, choice_value(chosen, "segments", 1));
}

static void describe_bucket(outline *o, const choice *chosen)
{
    plan stages = {0};
    if (o->layout->host_count < o->layout->ranks)
        stages.at[stages.count++] = (stage){SCATTER, WHOLE_LEVEL, ALL_LANES, false};
    stages.at[stages.count++] = (stage){BOTH_WAYS, WHOLE_LEVEL, ALL_LANES, false};
    describe_stages(o, chosen->collective, &stages, layout_torus(o->layout)->dimensions, 0);
}

void run_bucket(schedule *s, const choice *chosen)
{
    run_rounds(s, chosen, describe_bucket, choice_value(chosen, "segments", 1));
}
