#include "sweep/summary.h"

#include "output/grid.h"
#include "support/json_fields.h"
#include "support/units.h"

enum { GIVEN_DIGITS = 4, CHANGE_DIGITS = 2 };

static json_t *finite_or_null(double value) { return isfinite(value) ? json_real(value) : json_null(); }

static char *given_words(const variation *v)
{
    g_autofree char *least = figure_label(v->axis->figure, v->least, GIVEN_DIGITS);
    g_autofree char *most = figure_label(v->axis->figure, v->most, GIVEN_DIGITS);
    return g_str_equal(least, most) ? g_strdup(most) : g_strconcat(least, " to ", most, NULL);
}

static json_t *change_in_words(const axis *a, const sweep_steps *steps, const trend_step *change, int index)
{
    const char *label = steps->at[index].label;
    g_autofree char *value = isnan(change->change_at) ? NULL : axis_label(a, change->change_at, CHANGE_DIGITS);
    g_autofree char *where = value ? g_strconcat(index < steps->as_given ? "Below about " : "Above about ", value, NULL)
                                   : g_strconcat("At ", label, NULL);
    double cost = change->replaced_s / change->time_s;
    g_autofree char *loss =
        isfinite(cost) ? g_strdup_printf("takes %.2f times as long", cost) : g_strdup("cannot keep up");
    return json_sprintf("%s, %s replaces %s, which %s at %s.", where, change->winner, change->replaces, loss, label);
}

static json_t *trend_to_json(const axis *a, const sweep_steps *steps, const trend *c)
{
    json_t *rows = json_array(), *changes = json_array();
    const char *kept = c->at[steps->as_given].winner;
    for (int i = 0; i < steps->count; i++) {
        const trend_step *each = &c->at[i];
        json_array_append_new(
            rows,
            json_pack("{ss so ss? so ss? so so ss? so}", "label", steps->at[i].label, "value",
                      json_real(steps->at[i].position), "winner", each->winner, "time_s", finite_or_null(each->time_s),
                      "kept", kept, "kept_time_s", finite_or_null(each->kept_s), "kept_cost",
                      finite_or_null(each->kept_s == each->time_s && kept ? 1 : each->kept_s / each->time_s),
                      "replaces", each->replaces, "change_at", finite_or_null(each->change_at)));
        if (each->replaces)
            json_array_append_new(changes, change_in_words(a, steps, each, i));
    }
    if (kept && json_array_size(changes) == 0)
        json_array_append_new(changes, json_sprintf("%s stays within %.0f%% of the fastest throughout.", kept,
                                                    100 * (WORTH_A_CHANGE - 1)));
    return json_pack("{si sI so so}", "ranks", c->point.ranks, "bytes", (json_int_t)c->point.bytes, "steps", rows,
                     "changes", changes);
}

json_t *sweep_summary(const variation *v, const sweep_steps *steps, const GArray *trends)
{
    json_t *listed = json_array(), *points = json_array();
    for (int i = 0; i < steps->count; i++)
        json_array_append_new(listed,
                              json_pack("{ss ss sf sb}", "label", steps->at[i].label, "dir", steps->at[i].folder,
                                        "value", steps->at[i].position, "as_given", i == steps->as_given));
    for (guint i = 0; i < trends->len; i++)
        json_array_append_new(points, trend_to_json(v->axis, steps, &g_array_index(trends, trend, i)));
    g_autofree char *words = axis_words(v->axis), *given = given_words(v);
    return json_pack("{ss ss ss so so}", "figure", words, "as_given", given, "collective",
                     v->study.variant.collective->name, "steps", listed, "points", points);
}

static void add_duration(grid *g, const json_t *seconds)
{
    grid_take(g, json_is_number(seconds) ? format_duration(json_number_value(seconds)) : g_strdup("-"));
}

static void print_point(const json_t *summary, const json_t *point, FILE *out)
{
    g_autofree char *size = format_size(integer_at(point, "bytes"));
    fprintf(out, "\n%s of %s on %d ranks, in simulated time\n\n", text_at(summary, "collective"), size,
            (int)integer_at(point, "ranks"));
    grid g = grid_new("rlrrr");
    grid_add_all(&g, (const char *[]){"value", "winner", "time", "kept", "slower", NULL});
    size_t i;
    const json_t *each;
    json_array_foreach (json_object_get(point, "steps"), i, each) {
        const json_t *cost = json_object_get(each, "kept_cost");
        grid_add(&g, "%s", text_at(each, "label"));
        grid_add(&g, "%s", *text_at(each, "winner") ? text_at(each, "winner") : "(none)");
        add_duration(&g, json_object_get(each, "time_s"));
        add_duration(&g, json_object_get(each, "kept_time_s"));
        grid_take(&g, json_is_number(cost) ? g_strdup_printf("%.2fx", json_number_value(cost)) : g_strdup("-"));
    }
    grid_print(&g, out);
    fputc('\n', out);
    json_array_foreach (json_object_get(point, "changes"), i, each)
        fprintf(out, "%s\n", json_string_value(each));
}

static json_t *flat_rows(const json_t *summary)
{
    json_t *rows = json_array(), *point, *figures;
    size_t i, j;
    json_array_foreach (json_object_get(summary, "points"), i, point)
        json_array_foreach (json_object_get(point, "steps"), j, figures) {
            json_t *row = json_pack("{sO sO sO sO}", "collective", json_object_get(summary, "collective"), "ranks",
                                    json_object_get(point, "ranks"), "bytes", json_object_get(point, "bytes"), "figure",
                                    json_object_get(summary, "figure"));
            json_object_update(row, figures);
            json_array_append_new(rows, row);
        }
    return rows;
}

void print_sweep(const json_t *summary, output_format format, FILE *out)
{
    if (format != FORMAT_TABLE) {
        json_auto_t *rows = flat_rows(summary);
        print_rows(rows, format, out);
        return;
    }
    fprintf(out, "The %s is %s as given. \"Kept\" is the time of the winner there.\n", text_at(summary, "figure"),
            text_at(summary, "as_given"));
    for (size_t i = 0; i < json_array_size(json_object_get(summary, "points")); i++)
        print_point(summary, json_array_get(json_object_get(summary, "points"), i), out);
}
