#include "rules/variations.h"

#include "patterns/rounds/nearby_plans.h"

#include <inttypes.h>
#include <string.h>

/* Real networks lose on shorter pieces, whatever the model says. */
enum { LEAST_SEGMENT_BYTES = 2048 };

typedef struct {
    choice_list found;
    const choice *around;
    call_shape call;
    int most;
} variety;

static bool has_short_segments(const variety *v, const choice *changed)
{
    int64_t bytes = v->call.count * v->call.unit * longest_buffer_blocks(v->call.collective, v->call.ranks);
    int64_t slices = choice_value(changed, "segments", 1) * choice_value(changed, "ports", 1);
    return (slices > 1 && bytes < slices * LEAST_SEGMENT_BYTES) ||
           choice_value(changed, "segment", LEAST_SEGMENT_BYTES) < LEAST_SEGMENT_BYTES;
}

/* A later setting in a name overrides an earlier one. */
static void add_with(variety *v, const char *settings)
{
    char name[2 * MAX_NAME_LENGTH];
    choice changed;
    reason why;
    choice_name(v->around, name);
    snprintf(name + strlen(name), sizeof name - strlen(name), ":%s", settings);
    if (v->found.count == v->most || !choice_parse(v->call.collective, name, &changed, &why) ||
        (has_short_segments(v, &changed) && !has_short_segments(v, v->around)))
        return;
    for (int i = 0; i < v->found.count; i++)
        if (v->found.at[i].key == changed.key)
            return;
    APPEND(v->found) = changed;
}

static void vary_number(variety *v, const parameter *kind, int64_t now)
{
    int64_t third = GREATER(now / 3, 1), in_flight = choice_value(v->around, "in_flight", 0);
    const int64_t values[] = {2 * now, now / 2, now + third, now - third};
    char settings[MAX_NAME_LENGTH];
    for (int i = 0; i < COUNT_OF(values); i++) {
        snprintf(settings, sizeof settings, "%s=%" PRId64, kind->name, values[i]);
        add_with(v, settings);
    }
    /* Shorter segments keep a link busy only if more of them are under way. */
    snprintf(settings, sizeof settings, "segments=%" PRId64 ":in_flight=%" PRId64, 2 * now, 2 * in_flight);
    if (strcmp(kind->name, "segments") == 0)
        add_with(v, settings);
    snprintf(settings, sizeof settings, "%s=%s", kind->name, kind->fallback);
    add_with(v, settings);
}

static void vary_plan(variety *v, const char *text, const layout *where)
{
    plan stages;
    reason why;
    if (!plan_parse(text, &stages, &why) || !plan_suits(&stages, v->call))
        return;
    plan_list nearby = nearby_plans(&stages, where, true);
    for (const plan *each = nearby.at; each < nearby.at + nearby.count; each++) {
        char setting[MAX_NAME_LENGTH] = "plan=";
        if (plan_suits(each, v->call) && plan_format(each, setting + strlen(setting)))
            add_with(v, setting);
    }
    free(nearby.at);
}

choice_list variations_of(const choice *around, const layout *where, call_shape call, int most)
{
    variety v = {.around = around, call, most};
    APPEND(v.found) = *around;
    const parameter *kinds = around->algorithm->parameters;
    for (int i = 0; i < MAX_PARAMETERS && kinds[i].name; i++)
        if (!kinds[i].check && around->arguments[i].count == 1 && choice_number(around, i) <= INT32_MAX)
            vary_number(&v, &kinds[i], choice_number(around, i));
    if (choice_argument(around, "plan"))
        vary_plan(&v, choice_argument(around, "plan")->text, where);
    return v.found;
}
