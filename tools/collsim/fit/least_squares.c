#include "fit/least_squares.h"

#include "fit/statistics.h"

#include <cminpack.h>
#include <math.h>

/* A ping-pong is simple enough for the model to match, so it prevails where the kinds disagree. */
static const struct {
    double least, most;
} noise_limits[] = {[PING_PONG] = {0.025, 0.03},
                    [STREAM] = {0.03, 0.10},
                    [COLLECTIVE] = {0.02, 0.12},
                    [REDUCTION] = {0.05, 0.12},
                    [MEMORY_COPY] = {0.05, 0.12}};
static const double NOISE_PER_MEDIAN_ERROR = 1.48; /* that of a normal distribution */
static const double NOISE_FROM_AFAR = 0.5;
static const double TAIL_DEGREES = 3; /* of Student's distribution, which errors are taken to follow */

/* Priors, as the standard deviations of logarithms: a figure's distance from its default, and a range's from the one
 * before. A longer message may be quicker than a shorter one only if the data insist. */
static const double SPREAD_FROM_DEFAULT = 2, SPREAD_OF_OVERHEAD = 1.5, SPREAD_OF_RECEIVE_FROM_SEND = 0.5;
static const double spread_of_step[] = {
    [COST_LATENCY] = 1, [COST_DELAY] = 2, [COST_RATE] = 0.6, [COST_ARITHMETIC] = 0.6};
static const double SPREAD_OF_TIME_DROP = 0.15;
enum { MOST_PRIORS = 2 * MOST_UNKNOWNS };

/* The solver's settings. Its variables start at 1, since it scales its steps to their size. */
static const double TOLERANCE = 1e-4, ROUNDING_ERROR = 1e-10, FIRST_STEP = 1, FARTHEST_MOVE = 25;
enum { MOST_ITERATIONS = 60, USE_GIVEN_SCALES = 2, WORK_VECTORS = 6 };

fit_data fit_data_of(const GArray *observations)
{
    fit_data data = {.observations = observations};
    for (int kind = 0; kind < OBSERVATION_KINDS; kind++)
        data.noise[kind] = noise_limits[kind].most;
    return data;
}

void fit_data_judge_noise(fit_data *data, const unknowns *all)
{
    for (observation_kind kind = 0; kind < OBSERVATION_KINDS; kind++) {
        g_autoptr(GArray) errors = g_array_new(false, false, sizeof(double));
        for (guint i = 0; i < data->observations->len; i++) {
            const observation *seen = &g_array_index(data->observations, observation, i);
            if (seen->kind == kind)
                g_array_append_vals(errors, &(double){fabs(observation_error(all, seen))}, 1);
        }
        double noise = errors->len > 0 ? NOISE_PER_MEDIAN_ERROR * median_of(errors) : 0;
        data->noise[kind] = CLAMP(noise, noise_limits[kind].least, noise_limits[kind].most);
    }
}

/* Its square is twice the negative logarithm of the error's likelihood. */
static double robust_residual(double error, double noise)
{
    double scaled = error / noise;
    return copysign(sqrt((TAIL_DEGREES + 1) * log1p(scaled * scaled / TAIL_DEGREES)), scaled);
}

static double from_default(const unknowns *all, unknown_id id)
{
    return log(unknown_value(all, id) / unknown_default(all, id));
}

static double prior_residual(const unknowns *all, unknown_id id)
{
    if (id.kind == COST_SEND)
        return from_default(all, id) / SPREAD_OF_OVERHEAD;
    if (id.kind == COST_RECEIVE)
        return (from_default(all, id) - from_default(all, (unknown_id){COST_SEND, id.curve, 0})) /
               SPREAD_OF_RECEIVE_FROM_SEND;
    if (id.range == 0)
        return from_default(all, id) / SPREAD_FROM_DEFAULT;
    double change = from_default(all, id) - from_default(all, (unknown_id){id.kind, id.curve, id.range - 1});
    return change / spread_of_step[id.kind];
}

static double drop_residual(const unknowns *all, locality where, int range)
{
    double bytes = all->curves[where].at[range].above;
    const pair_path *path = &all->usual_path[where];
    double drop = log(one_way_time(all, where, path, bytes) / one_way_time(all, where, path, bytes + 1));
    return fmax(0, drop) / SPREAD_OF_TIME_DROP;
}

/* Past the sizes at which a call itself counts, caches can only make longer operands slower. */
static double rise_residual(const curve *arithmetic, int range)
{
    const double longest_bound_by_call = 16384;
    const size_range *after = &arithmetic->at[range], *before = after - 1;
    double rise = log(after->rate.value / before->rate.value);
    return after->above > longest_bound_by_call ? fmax(0, rise) / SPREAD_OF_TIME_DROP : 0;
}

/* There is room for one for each observation and MOST_PRIORS. Gives their number. */
static int fill_residuals(const fit_data *data, const unknowns *all, double *residuals)
{
    int count = 0;
    for (guint i = 0; i < data->observations->len; i++) {
        const observation *seen = &g_array_index(data->observations, observation, i);
        residuals[count++] = robust_residual(observation_error(all, seen), data->noise[seen->kind]);
    }
    unknown_id list[MOST_UNKNOWNS];
    int listed = unknowns_list(all, list);
    for (const unknown_id *id = list; id < list + listed; id++) {
        residuals[count++] = prior_residual(all, *id);
        if (id->kind == COST_LATENCY && id->range > 0)
            residuals[count++] = drop_residual(all, (locality)id->curve, id->range);
        if (id->kind == COST_ARITHMETIC && id->range > 0)
            residuals[count++] = rise_residual(&all->curves[ARITHMETIC_CURVE], id->range);
    }
    return count;
}

static double *residuals_new(const fit_data *data) { return g_new(double, data->observations->len + MOST_PRIORS); }

double misfit(const fit_data *data, const unknowns *all)
{
    g_autofree double *residuals = residuals_new(data);
    double length = enorm(fill_residuals(data, all, residuals), residuals);
    return length * length / 2;
}

typedef struct {
    const fit_data *data;
    unknowns *all;
    int count;
    unknown *free[MOST_UNKNOWNS];
    double start[MOST_UNKNOWNS];
} problem;

static void move_to(const problem *p, const double *variables)
{
    for (int i = 0; i < p->count; i++)
        p->free[i]->value = p->start[i] * exp(CLAMP(variables[i] - 1, -FARTHEST_MOVE, FARTHEST_MOVE));
}

static int evaluate(void *user, int residual_count, int count, const double *variables, double *residuals, int purpose)
{
    (void)residual_count, (void)count, (void)purpose;
    const problem *p = user;
    move_to(p, variables);
    fill_residuals(p->data, p->all, residuals);
    return 0;
}

static void minimise(problem *p)
{
    g_autofree double *residuals = residuals_new(p->data), *spare = residuals_new(p->data);
    int rows = fill_residuals(p->data, p->all, residuals), calls, order[MOST_UNKNOWNS];
    g_autofree double *jacobian = g_new(double, (size_t)rows * p->count);
    double variables[MOST_UNKNOWNS], work[WORK_VECTORS][MOST_UNKNOWNS], *scales = work[0];
    for (int i = 0; i < p->count; i++)
        variables[i] = scales[i] = 1;
    lmdif(evaluate, p, rows, p->count, variables, residuals, TOLERANCE, TOLERANCE, 0, MOST_ITERATIONS * (p->count + 1),
          ROUNDING_ERROR, scales, USE_GIVEN_SCALES, FIRST_STEP, 0, &calls, jacobian, rows, order, work[1], work[2],
          work[3], work[4], spare);
    move_to(p, variables);
    covar(p->count, jacobian, rows, order, ROUNDING_ERROR, work[5]);
    for (int i = 0; i < p->count; i++)
        p->free[i]->uncertainty = sqrt(jacobian[i * rows + i]);
}

double solve(const fit_data *data, unknowns *all)
{
    problem p = {.data = data, .all = all};
    unknown_id list[MOST_UNKNOWNS];
    int listed = unknowns_list(all, list);
    for (int i = 0; i < listed; i++) {
        unknown *each = unknown_at(all, list[i]);
        if (!each->pinned) {
            p.start[p.count] = each->value;
            p.free[p.count++] = each;
        }
    }
    if (p.count > 0)
        minimise(&p);
    return misfit(data, all);
}

double solve_from_afar(const fit_data *data, unknowns *all)
{
    fit_data lenient = *data;
    for (int kind = 0; kind < OBSERVATION_KINDS; kind++)
        lenient.noise[kind] = NOISE_FROM_AFAR;
    solve(&lenient, all);
    return solve(data, all);
}
