#include "fit/selection.h"

#include <math.h>
#include <string.h>

/* What the misfit must gain by one more range, by a new place for a boundary, and by leaving a default. */
static const double WORTH_A_RANGE = 3, WORTH_A_MOVE = 0.3, WORTH_LEAVING_DEFAULT = 2;
enum { MOST_CHANGES = 40 };

/* Sizes closer than this ratio count as one. A range needs two, or it would only be a place for an outlier. */
static const double DISTINCT_SIZES = 1.3;

/* A figure whose logarithm is less sure than this is in doubt. */
static const double DOUBTFUL = 0.3;

/* MPI libraries change to a rendezvous between these sizes. */
enum { LEAST_SYNCHRONOUS_POWER = 10, MOST_SYNCHRONOUS_POWER = 19 };

/* Memory has no effect until it is the narrowest, so the optimiser may need to start again from a lower rate. */
static const double LOWER_MEMORY_START = 0.2;

typedef struct {
    unknowns values;
    double misfit; /* with the price of the change */
} proposal;

/* Near the geometric mean, and round in binary. */
static double size_between(double lower, double upper)
{
    int power;
    double mean = sqrt(lower * upper), fraction = frexp(mean, &power);
    const double quarters = 4; /* so it is a power of two, or three times one */
    double rounded = floor(ldexp(round(quarters * fraction) / quarters, power));
    return rounded >= lower && rounded < upper ? rounded : floor(mean);
}

/* One in each gap between the observed sizes, as doubles. */
static GArray *possible_boundaries(const GArray *observations, curve_name name)
{
    g_autoptr(GArray) sizes = observed_sizes(observations, name);
    GArray *boundaries = g_array_new(false, false, sizeof(double));
    double first_of_group = 0;
    for (guint i = 0; i < sizes->len; i++) {
        double size = fmax(1, g_array_index(sizes, double, i));
        if (size <= DISTINCT_SIZES * first_of_group)
            continue;
        if (i > 0)
            g_array_append_vals(boundaries, &(double){size_between(fmax(1, g_array_index(sizes, double, i - 1)), size)},
                                1);
        first_of_group = size;
    }
    return boundaries;
}

/* Whether the range holds two distinct sizes. */
static bool is_wide_enough(const curve *of, int range, const GArray *boundaries)
{
    double end = range + 1 < of->count ? of->at[range + 1].above : INFINITY;
    for (guint i = 0; i < boundaries->len; i++)
        if (g_array_index(boundaries, double, i) > of->at[range].above && g_array_index(boundaries, double, i) < end)
            return true;
    return false;
}

static void pin_all(unknowns *all, bool pinned)
{
    unknown_id list[MOST_UNKNOWNS];
    int count = unknowns_list(all, list);
    for (int i = 0; i < count; i++)
        unknown_at(all, list[i])->pinned = pinned;
}

/* Rates a new boundary at the start of `range`. To be quick, it solves only for the ranges on either side. */
static void rate_boundary(const fit_data *data, proposal changed, curve_name name, int range, proposal *best)
{
    pin_all(&changed.values, true);
    for (int side = range - 1; side <= range; side++) {
        size_range *each = &changed.values.curves[name].at[side];
        each->latency.pinned = each->delay.pinned = each->rate.pinned = false;
    }
    proposal afar = changed;
    if (changed.values.curves[name].has_delay) { /* one that has dwindled to nothing would not grow again */
        size_range *shorter = &afar.values.curves[name].at[range - 1];
        shorter->delay.value = shorter->rate.value * changed.values.usual_path[name].rate;
    }
    changed.misfit += solve(data, &changed.values);
    afar.misfit += solve_from_afar(data, &afar.values);
    if (changed.misfit < best->misfit)
        *best = changed;
    if (afar.misfit < best->misfit)
        *best = afar;
}

/* Tries a new range that starts at `size`, and moving either neighbouring boundary there. */
static void try_boundary(const selection *now, curve_name name, double size, const GArray *boundaries, proposal *best)
{
    const curve *old = &now->values.curves[name];
    int inside = (int)(range_for(old, size + 1) - old->at);
    for (int moved = MAX(1, inside); moved <= inside + 1 && moved < old->count; moved++) {
        proposal move = {now->values, WORTH_A_MOVE};
        curve *changed = &move.values.curves[name];
        changed->at[moved].above = size;
        if (is_wide_enough(changed, moved - 1, boundaries) && is_wide_enough(changed, moved, boundaries))
            rate_boundary(&now->data, move, name, moved, best);
    }
    if (old->count == MOST_RANGES)
        return;
    proposal split = {now->values, WORTH_A_RANGE};
    curve *changed = &split.values.curves[name];
    memmove(&changed->at[inside + 1], &changed->at[inside], (changed->count++ - inside) * sizeof(size_range));
    changed->at[inside + 1].above = size;
    if (is_wide_enough(changed, inside, boundaries) && is_wide_enough(changed, inside + 1, boundaries))
        rate_boundary(&now->data, split, name, inside + 1, best);
}

/* Takes the proposal if, with all values solved again, it is better than what there is. */
static bool adopt_if_better(selection *now, unknowns values, double price)
{
    pin_all(&values, false);
    if (!(solve(&now->data, &values) + price < misfit(&now->data, &now->values)))
        return false;
    now->values = values;
    fit_data_judge_noise(&now->data, &now->values);
    solve(&now->data, &now->values);
    return true;
}

static bool improve_curve(selection *now, curve_name name)
{
    g_autoptr(GArray) boundaries = possible_boundaries(now->data.observations, name);
    proposal best = {.misfit = INFINITY}, best_split = best;
    int count = now->values.curves[name].count;
    for (guint i = 0; i < boundaries->len; i++) {
        proposal here = {.misfit = INFINITY};
        try_boundary(now, name, g_array_index(boundaries, double, i), boundaries, &here);
        proposal *rival = here.values.curves[name].count > count ? &best_split : &best;
        if (here.misfit < rival->misfit)
            *rival = here;
    }
    return (isfinite(best.misfit) && adopt_if_better(now, best.values, WORTH_A_MOVE)) ||
           (isfinite(best_split.misfit) && adopt_if_better(now, best_split.values, WORTH_A_RANGE));
}

static bool improve_memory(selection *now)
{
    unknowns lower = now->values;
    lower.memory.value *= LOWER_MEMORY_START;
    lower.memory.pinned = true;
    solve_from_afar(&now->data, &lower);
    return adopt_if_better(now, lower, WORTH_A_MOVE);
}

static bool improve_synchronous_size(selection *now)
{
    bool improved = false;
    for (int power = LEAST_SYNCHRONOUS_POWER; power <= MOST_SYNCHRONOUS_POWER; power++) {
        unknowns changed = now->values;
        changed.synchronous_above = ldexp(1, power) - 1;
        bool matters = misfit(&now->data, &changed) != misfit(&now->data, &now->values);
        improved |= matters && adopt_if_better(now, changed, WORTH_A_RANGE);
    }
    if (improved)
        now->synchronous = SIZE_FROM_COLLECTIVES;
    return improved;
}

static bool has_pairs(const GArray *observations, observation_kind kind, locality where)
{
    for (guint i = 0; i < observations->len; i++) {
        const observation *seen = &g_array_index(observations, observation, i);
        if (seen->kind == kind && seen->pair.where == where)
            return true;
    }
    return false;
}

/* A rendezvous adds at least a round trip to a message's latency. Of such steps, this takes the steepest. */
static void look_for_rendezvous(selection *now)
{
    locality where = now->values.curves[NETWORK_CURVE].count > 0 ? BETWEEN_HOSTS : WITHIN_HOST;
    if (!has_pairs(now->data.observations, PING_PONG, where))
        return;
    const curve *of = &now->values.curves[where];
    const pair_path *path = &now->values.usual_path[where];
    double round_trip = 2 * one_way_time(&now->values, where, path, 0), steepest = 0;
    unknowns changed = now->values;
    for (int range = 1; range < of->count; range++) {
        double before = latency_factor_at(&now->values, where, of->at[range].above);
        double after = latency_factor_at(&now->values, where, of->at[range].above + 1);
        double power = log2(of->at[range].above);
        if (power >= LEAST_SYNCHRONOUS_POWER && power <= MOST_SYNCHRONOUS_POWER &&
            (after - before) * path->latency >= round_trip && after / before > steepest) {
            steepest = after / before;
            changed.synchronous_above = of->at[range].above;
        }
    }
    if (steepest > 0 && adopt_if_better(now, changed, -WORTH_A_MOVE))
        now->synchronous = SIZE_FROM_PING_PONG;
}

/* Of figures that can stand in for each other, the first here is left at its default and the last takes up the rest. */
static void pin_what_is_in_doubt(selection *now)
{
    static const cost_kind order[] = {COST_MEMORY, COST_SEND, COST_RECEIVE, COST_ARITHMETIC, COST_RATE, COST_LATENCY};
    unknown_id list[MOST_UNKNOWNS];
    int count = unknowns_list(&now->values, list);
    for (size_t turn = 0; turn < G_N_ELEMENTS(order); turn++)
        for (const unknown_id *id = list; id < list + count; id++) {
            unknowns changed = now->values;
            unknown *each = unknown_at(&changed, *id);
            /* One of several ranges is better guessed from its neighbours. */
            bool has_neighbours =
                (id->kind == COST_LATENCY || id->kind == COST_RATE) && changed.curves[id->curve].count > 1;
            if (id->kind != order[turn] || has_neighbours || each->uncertainty < DOUBTFUL)
                continue;
            *each = (unknown){unknown_default(&changed, *id), .pinned = true};
            unknowns afar = changed;
            if (solve_from_afar(&now->data, &afar) < solve(&now->data, &changed))
                changed = afar;
            if (misfit(&now->data, &changed) < misfit(&now->data, &now->values) + WORTH_LEAVING_DEFAULT)
                now->values = changed;
        }
}

static selection search_from(const GArray *observations, const unknowns *start, synchronous_source synchronous)
{
    selection now = {*start, fit_data_of(observations), synchronous};
    solve_from_afar(&now.data, &now.values);
    fit_data_judge_noise(&now.data, &now.values);
    solve(&now.data, &now.values);
    bool improved = true;
    for (int changes = 0; improved && changes < MOST_CHANGES; changes++) {
        improved = now.values.curves[HOST_CURVE].count > 0 && improve_memory(&now);
        for (curve_name name = 0; name < CURVES; name++)
            improved |= now.values.curves[name].count > 0 && improve_curve(&now, name);
        if (!improved && now.synchronous != SIZE_AS_MEASURED)
            improved = improve_synchronous_size(&now);
    }
    return now;
}

/* False if the observations could not tell a delay from a rate. */
static bool add_delays(const GArray *observations, unknowns *start)
{
    bool any = false;
    for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++) {
        curve *of = &start->curves[where];
        of->has_delay = has_pairs(observations, PING_PONG, where) && has_pairs(observations, STREAM, where) &&
                        start->usual_path[where].latency > 0;
        of->at[0].delay.value = unknown_default(start, (unknown_id){COST_DELAY, (curve_name)where, 0});
        any |= of->has_delay;
    }
    return any;
}

static double misfit_with_prices(const fit_data *data, const unknowns *values)
{
    double total = misfit(data, values);
    for (curve_name name = 0; name < CURVES; name++)
        total += WORTH_A_RANGE * (values->curves[name].count + values->curves[name].has_delay);
    return total;
}

selection select_model(const GArray *observations, const unknowns *start, bool synchronous_is_measured)
{
    synchronous_source synchronous = synchronous_is_measured ? SIZE_AS_MEASURED : SIZE_BY_DEFAULT;
    selection now = search_from(observations, start, synchronous);
    unknowns with_delays = *start;
    if (add_delays(observations, &with_delays)) {
        selection other = search_from(observations, &with_delays, synchronous);
        if (misfit_with_prices(&now.data, &other.values) < misfit_with_prices(&now.data, &now.values))
            now = other;
    }
    if (now.synchronous == SIZE_BY_DEFAULT)
        look_for_rendezvous(&now);
    pin_what_is_in_doubt(&now);
    return now;
}
