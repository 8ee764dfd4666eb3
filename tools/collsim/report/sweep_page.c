#include "report/sweep_page.h"

#include "report/chart.h"
#include "report/comparison.h"
#include "report/overview.h"
#include "report/tables.h"
#include "store/sweep_file.h"
#include "support/english.h"
#include "support/json_fields.h"
#include "support/problem.h"
#include "support/units.h"
#include "words/algorithm_words.h"
#include "words/ties.h"

typedef struct {
    const json_t *file, *points;
    const char *figure;
    GPtrArray *studies; /* an overview for each step */
} stored_sweep;

static int ranks_at(const json_t *point) { return (int)integer_at(point, "ranks"); }
static int64_t bytes_at(const json_t *point) { return integer_at(point, "bytes"); }
static const json_t *step_at(const json_t *holder, size_t index)
{
    return json_array_get(json_object_get(holder, "steps"), index);
}

static char *point_title(const json_t *point)
{
    g_autofree char *size = format_size(bytes_at(point)), *ranks = counted(ranks_at(point), "rank");
    return g_strdup_printf("%s on %s", size, ranks);
}

static void add_verdict(page *p, const stored_sweep *s)
{
    const json_t *worst_point = NULL, *worst_step = NULL;
    size_t changing = 0, count = json_array_size(s->points);
    for (size_t i = 0; i < count; i++) {
        const json_t *point = json_array_get(s->points, i), *each;
        bool changes = false;
        for (size_t index = 0; (each = step_at(point, index)); index++) {
            changes |= *text_at(each, "replaces") != '\0';
            if (number_at(each, "kept_cost") > number_at(worst_step, "kept_cost")) {
                worst_point = point;
                worst_step = each;
            }
        }
        changing += changes;
    }
    page_add(p, "<p class=\"advice\">Along the %s, <b>the winner %s</b>", s->figure,
             changing ? "changes" : "stays the same");
    if (changing > 0 && count > 1)
        page_add(p, " at %zu of the %zu sizes and rank counts", changing, count);
    page_add(p, ".");
    if (worst_step && !times_tie(number_at(worst_step, "kept_cost"), 1, false)) {
        page_add(p, " The winner of the machine as given takes at most <b>%.2f× as long</b> as the best: at %s",
                 number_at(worst_step, "kept_cost"), text_at(worst_step, "label"));
        page_take(p, ", with %s.", point_title(worst_point));
    }
    page_add(p, " <a href=\"#use\">The commands are at the end.</a></p>\n");
}

static char *kept_cell(const json_t *at_step)
{
    double cost = number_at(at_step, "kept_cost");
    if (g_str_equal(text_at(at_step, "winner"), text_at(at_step, "kept")))
        return g_strdup("the same");
    return cost <= 0 ? g_strdup("–") : times_tie(cost, 1, false) ? g_strdup("tie") : g_strdup_printf("%.2f×", cost);
}

static void add_step(page *p, const overview *view, const json_t *point, size_t index)
{
    const json_t *each = step_at(point, index);
    const char *winner = text_at(each, "winner");
    const level_map *map = overview_map(view, ranks_at(point), &p->error);
    table_row(p, g_strdup(view->label));
    page_add(p, *winner ? "<td><code>%s</code>" : "<td>none checked%s", winner);
    bool is_new = index == 0 || !g_str_equal(winner, text_at(step_at(point, index - 1), "winner"));
    if (map && *winner && is_new)
        page_take(p, "<small>%s</small>",
                  algorithm_words(winner, map, variant_shape(&view->study->variant, ranks_at(point), bytes_at(point))));
    table_number(p, *winner ? format_duration(number_at(each, "time_s")) : g_strdup("–"));
    table_number(p, kept_cell(each));
}

static void add_chart(page *p, const stored_sweep *s, const json_t *point)
{
    g_autoptr(chart) c = chart_new(s->figure, "simulated time", false);
    /* Steps are evenly spaced, since a value may be 0. */
    for (guint i = 0; i < s->studies->len; i++)
        chart_add_place(c, exp2(i), g_strdup(text_at(step_at(s->file, i), "label")));
    chart_add_curve(c, "winner", LEADING_CURVE, 0);
    for (guint i = 0; i < s->studies->len; i++)
        chart_add_value(c, number_at(step_at(point, i), "time_s"), false);
    chart_add_curve(c, "winner as given", RIVAL_CURVE, 1);
    for (guint i = 0; i < s->studies->len; i++)
        chart_add_value(c, number_at(step_at(point, i), "kept_time_s"), false);
    g_autofree char *name = g_strdup_printf("sweep-%d-ranks-%" G_GINT64_FORMAT, ranks_at(point), bytes_at(point));
    page_add(p, "<div class=\"pair\">\n");
    page_chart(p, c, name, "Time of one call along the sweep.");
    page_add(p, "</div>\n");
}

static void add_point(page *p, const stored_sweep *s, const json_t *point)
{
    page_take(p, "<h2>%s</h2>\n", point_title(point));
    table_begin(p, "answers",
                "The winner at each value. Kept is the time of the winner of the machine as given, over that one's.");
    table_titles(p, "value|winner|>time|>kept");
    table_body(p);
    for (guint i = 0; i < s->studies->len; i++)
        add_step(p, s->studies->pdata[i], point, i);
    table_end(p);
    const json_t *changes = json_object_get(point, "changes");
    page_add(p, "<ul class=\"changes\">\n");
    for (size_t i = 0; json_is_string(json_array_get(changes, i)); i++)
        page_add(p, "<li>%s\n", json_string_value(json_array_get(changes, i)));
    page_add(p, "</ul>\n");
    page_explain_terms(p);
    add_chart(p, s, point);
}

static bool open_steps(const stored_sweep *s, const char *dir, bool may_simulate, GError **error)
{
    const json_t *each;
    for (size_t i = 0; (each = step_at(s->file, i)); i++) {
        g_autofree char *path = g_build_filename(dir, text_at(each, "dir"), NULL);
        overview *view = overview_open(path, text_at(each, "label"), may_simulate, error);
        if (!view)
            return false;
        g_ptr_array_add(s->studies, view);
    }
    return s->studies->len > 0 ||
           bad_input(error, "%s holds a sweep that has not ended; repeat its `collsim study` command", dir);
}

char *write_sweep_page(const char *dir, const char *folder, bool may_simulate, GError **error)
{
    json_auto_t *file = sweep_file_read(dir, error);
    g_autoptr(GPtrArray) studies = g_ptr_array_new_with_free_func((GDestroyNotify)overview_free);
    stored_sweep s = {file, json_object_get(file, "points"), text_at(file, "figure"), studies};
    if (!file || !open_steps(&s, dir, may_simulate, error) || !page_may_write(folder, error))
        return NULL;
    g_autofree char *title = g_strdup_printf("%s against the %s", text_at(file, "collective"), s.figure);
    *title = g_ascii_toupper(*title);
    g_auto(page) p = page_begin(title);
    page_add(&p, "<p class=\"aside\">As given, it is %s. All times are simulated.</p>\n", text_at(file, "as_given"));
    add_verdict(&p, &s);
    for (size_t i = 0; i < json_array_size(s.points); i++)
        add_point(&p, &s, json_array_get(s.points, i));
    section_each_study(&p, studies);
    return page_write(&p, folder, error);
}
