#include "sweep/variation.h"

#include "support/problem.h"

bool variation_begin(variation *v, const axis *a, const study_options *given, GError **error)
{
    *v = (variation){a, given, .texts = g_ptr_array_new_with_free_func(g_free)};
    /* Its notes are printed when it is studied. */
    GPrintFunc printer = notes_mute();
    bool is_read = study_from_options(given, &v->study, error);
    notes_restore(printer);
    if (!is_read)
        return false;
    const collective *which = v->study.variant.collective;
    if (a->figure->edit == vary_reduce_rate && !which->has_operator)
        return bad_input(error, "--vary: %s does no arithmetic; vary another figure", which->name);
    if (!a->figure->edit && v->study.arrival.law == TOGETHER)
        return bad_input(error,
                         "--vary arrival stretches the skew of --arrival; add that, as in --arrival late-rank:50us");
    return (v->scratch = scratch_new(g_get_tmp_dir(), error));
}

void variation_clear(variation *v)
{
    study_clear(&v->study);
    g_clear_pointer(&v->scratch, scratch_free);
    g_clear_pointer(&v->texts, g_ptr_array_unref);
}

static char *keep(const variation *v, char *text)
{
    g_ptr_array_add(v->texts, text);
    return text;
}

/* In place of the option's file, under the same name. */
static bool replace_file(const variation *v, char **option, const char *text, GError **error)
{
    g_autofree char *name = g_path_get_basename(*option);
    *option = keep(v, g_build_filename(v->scratch->path, name, NULL));
    return g_file_set_contents(*option, text, -1, error);
}

static bool vary_platform(const variation *v, figure_change *change, study_options *options, GError **error)
{
    g_autoptr(machine) varied = machine_varied(v->study.machine, v->axis->figure->edit, change, error);
    g_autofree char *xml = varied ? machine_upgraded_xml(varied, v->scratch->path) : NULL;
    return xml && replace_file(v, &options->platform, xml, error);
}

static bool vary_arrival(const variation *v, figure_change *change, study_options *options, GError **error)
{
    const arrival *given = &v->study.arrival;
    double seconds = figure_changed(change, given->seconds);
    if (seconds > LATEST_ARRIVAL_S)
        return bad_input(error, "ranks may be at most %d s late", LATEST_ARRIVAL_S);
    if (given->law == FROM_FILE && given->seconds == 0)
        return bad_input(error, "the ranks of %s arrive together, so there is no skew to stretch", options->arrival);
    if (given->law == FROM_FILE) {
        g_autofree char *text = arrival_file_text(&given->listed, seconds / given->seconds);
        return replace_file(v, &options->arrival, text, error);
    }
    options->arrival = keep(v, arrival_law_text(given, seconds));
    return true;
}

/* The option wins over the platform's figure. */
static bool vary_rate_option(const variation *v, figure_change *change, study_options *options)
{
    double rate = figure_changed(change, v->study.costs->reduce_rate.at[0].base);
    return (options->reduce_rate = keep(v, g_strdup_printf(FIGURE_FORMAT "Bps", rate)));
}

bool variation_at(variation *v, double value, study_options *options, GError **error)
{
    figure_editor *edit = v->axis->figure->edit;
    figure_change change = {v->axis->links, v->study.costs->model, v->axis->by_factors, value, .least = INFINITY};
    *options = *v->given;
    bool is_varied;
    if (!edit)
        is_varied = vary_arrival(v, &change, options, error);
    else if (edit == vary_reduce_rate && options->reduce_rate)
        is_varied = vary_rate_option(v, &change, options);
    else
        is_varied = vary_platform(v, &change, options, error);
    v->least = change.least;
    v->most = change.most;
    if (is_varied && change.is_factor && change.most == 0)
        is_varied = bad_input(error, "that figure is 0, which no factor changes; give values with a unit");
    return is_varied || blame_option(error, "--vary");
}
