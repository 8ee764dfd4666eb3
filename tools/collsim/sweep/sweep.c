#include "sweep/sweep.h"

#include "store/manifest.h"
#include "store/sweep_file.h"
#include "sweep/summary.h"

enum { LABEL_DIGITS = 6 };
static const double ROUNDING = 1e-9; /* relative, between a typed value and the platform's own */

#define AS_GIVEN_FOLDER "as-given"

static void add_as_given(sweep *s, double position)
{
    s->steps.as_given = s->steps.count++;
    s->steps.at[s->steps.as_given] = (sweep_step){AS_GIVEN, position, g_strdup("as given"), g_strdup(AS_GIVEN_FOLDER)};
}

/* Each value is tried here, so that a bad one is refused before any is studied. */
static bool plan_steps(sweep *s, GError **error)
{
    const GArray *values = s->axis.values;
    variation *v = &s->variation;
    study_options unused;
    for (guint i = 0; i < values->len; i++)
        if (!variation_at(v, g_array_index(values, double, i), &unused, error))
            return false;
    bool is_exact = s->axis.by_factors || v->least == v->most;
    double given = s->axis.by_factors ? 1 : v->most;
    s->steps.as_given = -1;
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i);
        bool is_given = fabs(value - given) <= given * ROUNDING;
        if (s->steps.as_given < 0 && (value > given || is_given))
            add_as_given(s, given);
        if (!is_given || !is_exact)
            s->steps.at[s->steps.count++] = (sweep_step){value, value, axis_label(&s->axis, value, LABEL_DIGITS),
                                                         axis_label(&s->axis, value, LABEL_DIGITS)};
    }
    if (s->steps.as_given < 0)
        add_as_given(s, given);
    return true;
}

/* The one as given goes first: its directory refuses a command that describes another study. */
static bool run_steps(sweep *s, const char *dir, study_runner *run, const void *user, GError **error)
{
    for (int i = 0; i < s->steps.count; i++) {
        sweep_step *each = &s->steps.at[(s->steps.as_given + i) % s->steps.count];
        study_options options = *s->variation.given;
        g_autofree char *folder = dir ? g_build_filename(dir, each->folder, NULL) : NULL;
        each->rows = result_list_new();
        if ((i > 0 && !variation_at(&s->variation, each->value, &options, error)) ||
            !run(&options, folder, each->rows, user, error))
            return false;
        result_list_sort(each->rows);
    }
    return true;
}

static bool find_trends(sweep *s, time_cache *t, const char *dir, json_t *file, GError **error)
{
    for (int i = 0; i < s->steps.count; i++)
        time_cache_take_rows(t, s->steps.at[i].value, s->steps.at[i].rows);
    const result_list *rows = s->steps.at[s->steps.as_given].rows;
    for (guint next = 0; next < rows->len; next = point_verdict(rows, next).end) {
        trend found;
        if (!trend_find(t, &s->steps, (sweep_point){result_at(rows, next)->ranks, result_at(rows, next)->bytes}, &found,
                        error))
            return false;
        g_array_append_val(s->trends, found);
    }
    json_object_update_new(file, sweep_summary(&s->variation, &s->steps, s->trends));
    return !dir || sweep_file_write(dir, file, error);
}

/* The times that an earlier command found, unless they are of another study. */
static json_t *known_times(const char *dir, const axis *a, json_t *file)
{
    g_autofree char *folder = dir ? g_build_filename(dir, AS_GIVEN_FOLDER, NULL) : NULL;
    json_auto_t *manifest = dir ? manifest_read(folder, NULL) : NULL;
    json_auto_t *of =
        json_sprintf("%s by %s", manifest ? manifest_id(manifest) : "", a->by_factors ? "factors" : "values");
    if (!json_equal(of, json_object_get(file, "times_of")) || !json_is_object(json_object_get(file, "times")))
        json_object_update_new(file, json_pack("{sO s{}}", "times_of", of, "times"));
    return json_object_get(file, "times");
}

bool sweep_run(sweep *s, const char *vary, const study_options *options, const char *dir, study_runner *run,
               const void *user, GError **error)
{
    s->trends = g_array_new(false, false, sizeof(trend));
    if (!axis_parse(vary, &s->axis, error) || !variation_begin(&s->variation, &s->axis, options, error) ||
        !plan_steps(s, error))
        return false;
    g_autofree char *words = axis_words(&s->axis);
    json_auto_t *file = dir ? sweep_file_begin(dir, words, error) : json_object();
    if (!file || !run_steps(s, dir, run, user, error))
        return false;
    time_cache t = {&s->variation, known_times(dir, &s->axis, file)};
    return find_trends(s, &t, dir, file, error);
}

void sweep_clear(sweep *s)
{
    for (sweep_step *each = s->steps.at; each < s->steps.at + s->steps.count; each++) {
        g_free(each->label);
        g_free(each->folder);
        g_clear_pointer(&each->rows, g_ptr_array_unref);
    }
    g_clear_pointer(&s->trends, g_array_unref);
    variation_clear(&s->variation);
    axis_clear(&s->axis);
}
