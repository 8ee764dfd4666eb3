#include "fit/explain.h"

#include "support/units.h"

#include <math.h>

/* An observation constrains a figure if it owes at least this share of its time to it, and at least half the share of
 * the observation that owes most. */
static const double LEAST_SHARE = 0.05, NUDGE = 1.01;

typedef struct {
    const char *series;
    double information;
    int64_t least, most;
} series_weight;

static double share_of(const unknowns *all, unknown_id id, const observation *seen)
{
    unknowns nudged = *all;
    unknown_at(&nudged, id)->value *= NUDGE;
    return fabs(observation_error(&nudged, seen) - observation_error(all, seen)) / log(NUDGE);
}

static series_weight *weight_of_series(GArray *weights, const observation *seen)
{
    for (guint i = 0; i < weights->len; i++)
        if (g_array_index(weights, series_weight, i).series == seen->series)
            return &g_array_index(weights, series_weight, i);
    g_array_append_vals(weights, &(series_weight){seen->series, 0, seen->bytes, seen->bytes}, 1);
    return &g_array_index(weights, series_weight, weights->len - 1);
}

static char *what_constrains(const selection *found, unknown_id id)
{
    const GArray *observations = found->data.observations;
    g_autofree double *shares = g_new(double, observations->len);
    double greatest = 0;
    for (guint i = 0; i < observations->len; i++) {
        shares[i] = share_of(&found->values, id, &g_array_index(observations, observation, i));
        greatest = fmax(greatest, shares[i]);
    }
    g_autoptr(GArray) weights = g_array_new(false, false, sizeof(series_weight));
    series_weight heaviest = {0};
    for (guint i = 0; i < observations->len; i++) {
        const observation *seen = &g_array_index(observations, observation, i);
        if (shares[i] < fmax(LEAST_SHARE, greatest / 2))
            continue;
        series_weight *each = weight_of_series(weights, seen);
        each->information += shares[i] * shares[i];
        each->least = MIN(each->least, seen->bytes);
        each->most = MAX(each->most, seen->bytes);
        heaviest = each->information > heaviest.information ? *each : heaviest;
    }
    if (!heaviest.series)
        return g_strdup("the figures beside it, more than any time");
    g_autofree char *least = format_size(heaviest.least), *most = format_size(heaviest.most);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, %s", heaviest.series, least);
    if (heaviest.most > heaviest.least)
        g_string_append_printf(text, " to %s", most);
    if (weights->len > 1)
        g_string_append_printf(text, ", and %u more", weights->len - 1);
    return g_string_free(text, false);
}

static fitted_cost explain_cost(const selection *found, unknown_id id)
{
    unknowns all = found->values;
    const unknown *figure = unknown_at(&all, id);
    locality where = id.curve == NETWORK_CURVE ? BETWEEN_HOSTS : WITHIN_HOST;
    fitted_cost cost = {id.kind, where, .value = figure->value};
    if (id.kind == COST_LATENCY || id.kind == COST_RATE)
        cost.value *= id.kind == COST_LATENCY ? all.usual_path[where].latency : all.usual_path[where].rate;
    if (id.kind != COST_SEND && id.kind != COST_RECEIVE && id.kind != COST_MEMORY) {
        const curve *of = &all.curves[id.curve];
        cost.above = (int64_t)of->at[id.range].above;
        cost.up_to = id.range + 1 < of->count ? (int64_t)of->at[id.range + 1].above : 0;
    }
    if (!figure->pinned) {
        cost.uncertainty = figure->uncertainty;
        cost.constrained_by = what_constrains(found, id);
    }
    return cost;
}

void explain_fit(const selection *found, fit_summary *summary)
{
    static const char *const sources[] = {[SIZE_BY_DEFAULT] = NULL,
                                          [SIZE_AS_MEASURED] = "sends timed against a late receiver",
                                          [SIZE_FROM_PING_PONG] = "a step in the ping-pong's latency",
                                          [SIZE_FROM_COLLECTIVES] = "the times of collectives"};
    g_array_set_size(summary->costs, 0);
    g_array_set_size(summary->times, 0);
    unknown_id list[MOST_UNKNOWNS];
    int count = unknowns_list(&found->values, list);
    for (int i = 0; i < count; i++) {
        fitted_cost cost = explain_cost(found, list[i]);
        g_array_append_val(summary->costs, cost);
    }
    fitted_cost synchronous = {COST_SYNCHRONOUS_SIZE, .value = found->values.synchronous_above + 1,
                               .constrained_by = g_strdup(sources[found->synchronous])};
    g_array_append_val(summary->costs, synchronous);
    for (guint i = 0; i < found->data.observations->len; i++) {
        const observation *seen = &g_array_index(found->data.observations, observation, i);
        fitted_time time = {g_strdup(seen->series), seen->bytes, seen->seconds, predicted_time(&found->values, seen)};
        g_array_append_val(summary->times, time);
    }
    fit_summary_finish(summary);
}
