#include "rules/adapt.h"

#include "patterns/rounds/plan.h"

#include <inttypes.h>
#include <math.h>

level_list levels_of(const layout *where)
{
    lineup row = lineup_new(where, 0, false);
    level_list levels = {LESSER(row.levels, MAX_LIST_LENGTH)};
    for (int level = 0; level < levels.count; level++)
        for (int i = 0, members = 0; i < row.size; i++) {
            if (i == 0 || row.split[i] > level)
                members = 1;
            else
                members += row.split[i] == level;
            levels.at[level] = GREATER(levels.at[level], members);
        }
    lineup_free(&row);
    return levels;
}

static double width_of(const level_list *levels, int first, int end)
{
    double width = 1;
    for (int level = first; level < LESSER(end, levels->count); level++)
        width *= levels->at[level];
    return width;
}

/* A divisor close by keeps the groups equal. */
static int64_t radix_near(double ideal, int64_t groups)
{
    static const double CLOSE = 1.35;
    int64_t best = llround(ideal);
    for (int64_t radix = (int64_t)ceil(ideal / CLOSE); radix <= (int64_t)(ideal * CLOSE); radix++)
        if (groups % radix == 0 && (groups % best != 0 || fabs(radix - ideal) < fabs(best - ideal)))
            best = radix;
    return best;
}

/* Makes the radixes merge so many groups, each with the share of the logarithm that it had. Some may become 1. */
static void rescale(int64_t *radixes, int count, int64_t groups)
{
    double logs_left = 0;
    for (int i = 0; i < count; i++)
        logs_left += log(radixes[i]);
    for (int i = 0; i < count; i++) {
        double own = log(radixes[i]);
        radixes[i] = i + 1 == count ? groups : radix_near(pow(groups, own / logs_left), groups);
        groups = divide_up(groups, radixes[i]);
        logs_left -= own;
    }
}

/* Stages go in runs that together merge one or more whole levels. False if one has no radix of its own. */
static bool adapt_radixes(int64_t *radixes, int count, const level_list *old, const level_list *new)
{
    double product = 1;
    for (int i = 0, first = 0, low = 0, high = 1; i < count; i++) {
        if (radixes[i] < 2)
            return false;
        product *= radixes[i];
        while (high < old->count && (product >= 2 * width_of(old, low, high) || i + 1 == count))
            high++;
        double old_width = width_of(old, low, high);
        if (product < old_width && i + 1 < count)
            continue;
        double new_width = width_of(new, low, i + 1 == count ? new->count : high);
        double groups = high - low == 1 ? new_width : ceil(product * new_width / old_width);
        if (new_width != old_width)
            rescale(radixes + first, i + 1 - first, (int64_t)fmin(groups, MAX_RADIX));
        first = i + 1;
        low = high++;
        product = 1;
    }
    return true;
}

static void adapt_plan(argument *value, const level_list *old, const level_list *new)
{
    plan stages, kept = {0};
    reason why;
    int64_t radixes[MAX_STAGES];
    plan_parse(value->text, &stages, &why);
    for (int i = 0; i < stages.count; i++)
        radixes[i] = stages.at[i].radix;
    if (!adapt_radixes(radixes, stages.count, old, new))
        return;
    for (int i = 0; i < stages.count; i++) {
        stage each = stages.at[i];
        each.radix = (int)radixes[i];
        each.fused &= i > 0 && radixes[i - 1] > 1;
        if (each.radix > 1)
            kept.at[kept.count++] = each;
    }
    plan_format(&kept, value->text);
}

static void adapt_list(argument *value, const level_list *old, const level_list *new)
{
    if (value->count < 2 || !adapt_radixes(value->numbers, value->count, old, new))
        return;
    int used = 0;
    for (int i = 0; i < value->count && used < MAX_VALUE_LENGTH; i++)
        if (value->numbers[i] > 1)
            used +=
                snprintf(value->text + used, MAX_VALUE_LENGTH - used, "%s%" PRId64, used ? "-" : "", value->numbers[i]);
}

bool choice_has_stages(const choice *chosen)
{
    const argument *radixes = choice_argument(chosen, "radix");
    return choice_argument(chosen, "plan") || (radixes && radixes->count > 1);
}

choice choice_adapt(const choice *found, const level_list *found_on, const level_list *wanted)
{
    if (found_on->count == 0)
        return *found;
    choice changed = *found, adapted;
    argument *stages = (argument *)choice_argument(&changed, "plan"),
             *radixes = (argument *)choice_argument(&changed, "radix");
    if (stages)
        adapt_plan(stages, found_on, wanted);
    if (radixes)
        adapt_list(radixes, found_on, wanted);
    char name[MAX_NAME_LENGTH];
    reason why;
    choice_name(&changed, name);
    return choice_parse(found->collective, name, &adapted, &why) ? adapted : *found;
}
