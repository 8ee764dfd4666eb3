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
enum { MOST_ROUNDS = 5, ROUNDS_OF_SELECTION = 3 };

/* The rounds end once playing changes the predicted times by less than this, in the root mean square. */
static const double SETTLED = 0.005;

/* A median error that leaves small differences some meaning. */
static const double CLOSE_FIT = 0.02;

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
    if (f->request->measured->synchronous_from > 0)
        f->start.synchronous_above = (double)f->request->measured->synchronous_from - 1;
    return true;
}

static GArray *errors_of(const GArray *observations, const unknowns *values)
{
    GArray *errors = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < observations->len; i++)
        g_array_append_vals(errors, &(double){observation_error(values, &g_array_index(observations, observation, i))},
                            1);
    return errors;
}

static bool has_settled(const GArray *observations, const unknowns *values, const GArray *expected)
{
    g_autoptr(GArray) played = errors_of(observations, values);
    double squares = 0;
    for (guint i = 0; i < played->len; i++)
        squares += pow(g_array_index(played, double, i) - g_array_index(expected, double, i), 2);
    return played->len == expected->len && sqrt(squares / played->len) < SETTLED;
}

static double mean_error(const GArray *observations, const unknowns *values)
{
    double sum = 0;
    for (guint i = 0; i < observations->len; i++)
        sum += fabs(observation_error(values, &g_array_index(observations, observation, i)));
    return sum / observations->len;
}

/* Gives the platform with these values, after playing the collectives on it. */
static machine *play_round(const fitting *f, const unknowns *values, GError **error)
{
    g_auto(GStrv) settings = fitted_settings(values, f->before);
    settings_edit edit = {.settings = (const char *const *)settings};
    g_autoptr(machine) m = machine_edited(f->before, &edit, NULL, error);
    if (m)
        machine_supply_loopbacks(m);

    bool is_played =
        m && replay_collectives(m, f->request->placement, values, f->observations, f->best->summary.notes, error);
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

/* While messages are cheap beside their latency, no schedule shows how they queue up at a rank, and the fit would never
 * learn that they might be dear. So the first round makes them as dear as their latency. */
static unknowns with_dear_messages(unknowns values)
{
    for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++) {
        double latency = values.usual_path[where].latency * values.curves[where].at[0].latency.value;
        values.send[where].value = fmax(values.send[where].value, latency / 2);
        values.receive[where].value = fmax(values.receive[where].value, latency / 2);
    }
    return values;
}

static bool run_rounds(fitting *f, const unknowns *first_values, GError **error)
{
    g_autoptr(machine) first = play_round(f, first_values, error);
    if (!first)
        return false;
    selection found = {0};
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        if (round <= ROUNDS_OF_SELECTION)
            found = select_model(f->observations, &f->start, f->request->measured->synchronous_from > 0);
        else
            solve(&found.data, &found.values);
        g_autoptr(GArray) expected = errors_of(f->observations, &found.values);
        g_autoptr(machine) m = play_round(f, &found.values, error);
        if (!m)
            return false;
        keep_if_best(f, &found, m);
        if (has_settled(f->observations, &found.values, expected))
            break;
    }
    return true;
}

/* A queue at a rank and a long way can explain a short collective almost equally well. Only close data can choose, and
 * they get a second start, from cheap messages. */
static bool run_starts(fitting *f, GError **error)
{
    unknowns dear = with_dear_messages(f->start);
    if (!run_rounds(f, &dear, error))
        return false;
    bool has_collectives = g_array_index(f->observations, observation, f->observations->len - 1).kind == COLLECTIVE;
    return !has_collectives || f->best->summary.median_error > CLOSE_FIT || run_rounds(f, &f->start, error);
}

fitted_platform *platform_fit(const fit_request *request, GError **error)
{
    g_auto(fitting) f = {.request = request, .best = g_new0(fitted_platform, 1)};
    f.best->summary = fit_summary_new();
    return prepare(&f, error) && run_starts(&f, error) ? g_steal_pointer(&f.best) : NULL;
}
