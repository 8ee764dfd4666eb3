/* Pairs have closed forms, but a collective's time is known only near the values that it was last played with. So the
 * fit goes in rounds: write the values into the platform, play the collectives there, and solve again. */
#include "fit/fit.h"

#include "fit/explain.h"
#include "fit/observe.h"
#include "fit/paths.h"
#include "fit/replay.h"
#include "fit/settings.h"
#include "platform/derive/costs.h"
#include "platform/write/edit_settings.h"
#include "support/problem.h"

#include <math.h>

/* The first rounds choose the ranges afresh, and later ones only correct the values. */
enum { MOST_ROUNDS = 6, ROUNDS_OF_SELECTION = 3, ROUNDS_THAT_SPLIT_ALL = 2 };

/* The rounds end once the mean logarithm by which playing changes the predicted times is below this. */
static const double SETTLED = 0.004;

typedef struct {
    const fit_request *request;
    GArray *observations;
    machine *before; /* the platform, made ready for fitted costs */
    machine_costs *defaults;
    unknowns start;
    fitted_platform *best;
    double least_error;
} fitting;

static void fitting_clear(fitting *f)
{
    g_clear_pointer(&f->observations, g_array_unref);
    g_clear_pointer(&f->before, machine_free);
    g_clear_pointer(&f->defaults, g_free);
    g_clear_pointer(&f->best, fitted_platform_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fitting, fitting_clear)

void fitted_platform_free(fitted_platform *fitted)
{
    g_free(fitted->xml);
    fit_summary_clear(&fitted->summary);
    g_free(fitted);
}

static bool has_observations(const fitting *f, GError **error)
{
    const GPtrArray *notes = f->best->summary.notes;
    return f->observations->len > 0 || bad_input(error, "there is no time to fit to%s%s", notes->len ? "; " : "",
                                                 notes->len ? (const char *)notes->pdata[notes->len - 1] : "");
}

static bool find_all_paths(const fitting *f, const bool measured[CURVES], pair_path usual[LOCALITIES], GError **error)
{
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(path_request));
    for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++) {
        path_request request = {.path = &usual[where]};
        if (measured[where] && usual_hosts(f->request, where, request.hosts))
            g_array_append_val(requests, request);
    }
    for (guint i = 0; i < f->observations->len; i++) {
        observation *seen = &g_array_index(f->observations, observation, i);
        path_request request = {{seen->pair.hosts[0], seen->pair.hosts[1]}, &seen->pair.path};
        if (seen->kind == PING_PONG || seen->kind == STREAM)
            g_array_append_val(requests, request);
    }
    return find_paths(f->before, requests, error);
}

static bool prepare(fitting *f, GError **error)
{
    GPtrArray *notes = f->best->summary.notes;
    if (!(f->observations = observe(f->request, notes, error)) || !has_observations(f, error))
        return false;
    bool measured[CURVES] = {0};
    find_measured_curves(f->observations, f->request->placement, measured);
    settings_edit ready = {.by_size = measured[NETWORK_CURVE] || measured[HOST_CURVE],
                           .same_overheads = measured[NETWORK_CURVE],
                           .with_loopbacks = measured[HOST_CURVE]};
    pair_path usual[LOCALITIES] = {0};
    if (!(f->before = machine_edited(f->request->machine, &ready, notes, error)) ||
        !find_all_paths(f, measured, usual, error))
        return false;
    f->defaults = machine_costs_new(f->before, MODEL_DEFAULT, 0);
    f->start = unknowns_start(f->defaults, usual, measured);
    return true;
}

static double mean_error(const GArray *observations, const unknowns *values)
{
    double sum = 0;
    for (guint i = 0; i < observations->len; i++)
        sum += fabs(observation_error(values, &g_array_index(observations, observation, i)));
    return sum / observations->len;
}

/* Gives the platform with these values, after playing the collectives on it. */
static machine *play_round(const fitting *f, const unknowns *values, int round, GError **error)
{
    g_auto(GStrv) settings = fitted_settings(values, f->before);
    settings_edit edit = {.settings = (const char *const *)settings};
    g_autoptr(machine) m = machine_edited(f->before, &edit, NULL, error);
    if (m)
        machine_supply_loopbacks(m);
    replay_depth depth = round < ROUNDS_THAT_SPLIT_ALL ? SPLIT_ALL : SPLIT_CHEAP;
    bool is_played = m && replay_collectives(m, f->request->placement, values, depth, f->observations,
                                             f->best->summary.notes, error);
    return is_played && has_observations(f, error) ? g_steal_pointer(&m) : NULL;
}

static void keep_if_best(fitting *f, const selection *found, const machine *m)
{
    double error = mean_error(f->observations, &found->values);
    if (f->best->xml && error >= f->least_error)
        return;
    f->least_error = error;
    g_free(f->best->xml);
    f->best->xml = machine_upgraded_xml(m, f->request->folder ? f->request->folder : ".");
    explain_fit(found, &f->best->summary);
}

static bool run_rounds(fitting *f, GError **error)
{
    g_autoptr(machine) first = play_round(f, &f->start, 0, error);
    if (!first)
        return false;
    selection found = {0};
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        if (round <= ROUNDS_OF_SELECTION)
            found = select_model(f->observations, &f->start, f->request->measured->synchronous_from);
        else
            solve(&found.data, &found.values);
        double expected = mean_error(f->observations, &found.values);
        g_autoptr(machine) m = play_round(f, &found.values, round, error);
        if (!m)
            return false;
        keep_if_best(f, &found, m);
        double played = mean_error(f->observations, &found.values);
        if (played == expected || (round > 1 && fabs(played - expected) < SETTLED))
            break;
    }
    return true;
}

fitted_platform *platform_fit(const fit_request *request, GError **error)
{
    g_auto(fitting) f = {.request = request, .best = g_new0(fitted_platform, 1)};
    f.best->summary = fit_summary_new();
    return prepare(&f, error) && run_rounds(&f, error) ? g_steal_pointer(&f.best) : NULL;
}
