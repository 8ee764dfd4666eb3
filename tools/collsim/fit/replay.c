#include "fit/replay.h"

#include "backend/simulator.h"
#include "fit/time_parts.h"
#include "placement/rank_layout.h"
#include "platform/derive/costs.h"
#include "study/variant.h"

#include <math.h>

enum { MOST_MESSAGES = 4000000, MOST_MESSAGES_OF_CHEAP = 2000 };
static const int64_t MEMORY_BYTES = (int64_t)4 << 30;

/* A call is simulated if the cost model expects that to take no longer than this. */
static const double MOST_SIMULATION_S = 0.1;

/* Times this close agree. A call on which the cost model agrees with the simulation is not simulated again, and a long
 * schedule whose time was foreseen is not split again. */
static const double SAME_AS_SIMULATED = 0.01, SAME_AS_FORESEEN = 0.03;

typedef struct {
    backend *backend;
    const unknowns *values;
    observation *seen;
    trial *trial;
    bool is_running;
    double estimated_s;
    char *failure;
} replay;

/* What the cost model's process answers. The parts and the effects follow it. */
typedef struct {
    reason refusal; /* empty if it was played */
    estimate whole;
    guint parts, effects;
} model_answer;

static void write_items(const GArray *items, FILE *answer)
{
    if (items->len > 0)
        fwrite(items->data, g_array_get_element_size((GArray *)items), items->len, answer);
}

static bool read_items(GArray *items, guint count, FILE *answer)
{
    g_array_set_size(items, count);
    return fread(items->data, g_array_get_element_size(items), count, answer) == count;
}

static double corrected(const observation *seen, double estimated_s)
{
    return seen->call.bias > 0 ? seen->call.bias * estimated_s : estimated_s;
}

static bool was_foreseen(const replay *r, double estimated_s)
{
    return r->seen->call.parts->len > 0 &&
           fabs(corrected(r->seen, estimated_s) / predicted_time(r->values, r->seen) - 1) < SAME_AS_FORESEEN;
}

static void play_in_model(fabric *net, const trial *t, const void *data, FILE *answer)
{
    const replay *r = data;
    const choice *chosen = &r->seen->call.chosen;
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(time_part));
    g_autoptr(GArray) effects = g_array_new(false, false, sizeof(synchronous_effect));
    model_answer found = {0};
    if (choice_serves(chosen, net->layout, trial_shape(t), &found.refusal)) {
        schedule *steps = choice_schedule(chosen, net->layout, trial_shape(t), ALL_RANKS, MOST_MESSAGES);
        found.whole = steps ? estimate_schedule(net, steps, INFINITY) : found.whole;
        if (!steps)
            g_snprintf(found.refusal.text, sizeof found.refusal.text, "it has over %d messages", MOST_MESSAGES);
        else if (steps->messages == 0)
            g_strlcpy(found.refusal.text, "it sends no message", sizeof found.refusal.text);
        else if (steps->messages <= MOST_MESSAGES_OF_CHEAP || !was_foreseen(r, found.whole.time))
            split_time(net, steps, found.whole.time, parts, effects);
        schedule_free(steps);
    }
    found.parts = parts->len;
    found.effects = effects->len;
    fwrite(&found, sizeof found, 1, answer);
    write_items(parts, answer);
    write_items(effects, answer);
}

static void take_simulated(measurement *m, void *user)
{
    replay *r = user;
    r->is_running = false;
    if (m->status == STATUS_OK)
        r->seen->call.bias = measurement_time(m) / r->estimated_s;
}

static bool read_parts(const replay *r, const model_answer *found, FILE *answer)
{
    GArray *parts = r->seen->call.parts;
    if (!read_items(parts, found->parts, answer) || !read_items(r->seen->call.effects, found->effects, answer))
        return false;
    for (guint i = 0; i < parts->len; i++) {
        time_part *part = &g_array_index(parts, time_part, i);
        part->weight /= part_price(r->values, part);
    }
    return true;
}

static void take_model_answer(FILE *answer, const char *cause, void *user)
{
    replay *r = user;
    bool is_first = r->seen->call.parts->len == 0; /* the values are still only the defaults */
    model_answer found = {0};
    if (!answer || fread(&found, sizeof found, 1, answer) != 1 || (found.parts > 0 && !read_parts(r, &found, answer)))
        r->failure = g_strdup(answer ? "the cost model's answer is cut short" : cause);
    else if (*found.refusal.text)
        r->failure = g_strdup(found.refusal.text);
    r->estimated_s = found.whole.time;
    r->is_running = !r->failure && !is_first && found.whole.effort <= MOST_SIMULATION_S &&
                    fabs(r->seen->call.bias - 1) > SAME_AS_SIMULATED;
    if (r->is_running)
        r->backend->submit(r->backend, r->trial, 0, take_simulated, r);
}

/* Reductions sum doubles, as a study's do, unless the size is no whole number of them. The rest move bytes. */
static bool suits(const element_type *type, const collective *which, int64_t bytes)
{
    return which->has_operator ? bytes % type->size == 0 : type->size == 1;
}

static trial *trial_of(const observation *seen)
{
    variant call = {.collective = seen->call.chosen.collective, .type = element_types, .op = reductions};
    while (call.type[1].name && !suits(call.type, call.collective, seen->bytes))
        call.type++;
    trial *t = variant_trial(&call, seen->call.ranks, seen->bytes);
    choice_name(&seen->call.chosen, t->algorithm);
    return t;
}

/* Makes the parts add up to the time that was found. */
static void rescale(replay *r)
{
    double scale = r->failure ? 1 : corrected(r->seen, r->estimated_s) / predicted_time(r->values, r->seen);
    if (!isfinite(scale) || scale <= 0)
        r->failure = g_strdup("no cost of the platform bears on its time");
    for (guint i = 0; i < r->seen->call.parts->len; i++)
        g_array_index(r->seen->call.parts, time_part, i).weight *= scale;
}

/* `replays` has one for each observation. This runs those on the placement's number of ranks. */
static bool replay_on(const machine *m, const placement *placed, replay *replays, guint count, GError **error)
{
    g_autofree machine_costs *costs = machine_costs_new(m, MODEL_DEFAULT, 0);
    layout *where = placement_layout(m, costs, placed, error);
    backend_setup setup = {m, costs, placed, where, .jobs = (int)g_get_num_processors(), .memory = MEMORY_BYTES};
    backend *simulator = where ? simulator_open(&setup, error) : NULL;
    bool going = simulator;
    for (replay *r = replays; going && r < replays + count; r++)
        if (r->trial && r->trial->ranks == placed->ranks) {
            r->backend = simulator;
            r->is_running = true;
            simulator->ask_model(simulator, r->trial, 1, play_in_model, r, take_model_answer, r);
        }
    for (replay *r = replays; r < replays + count; r++)
        while (going && r->is_running)
            going = simulator->wait(simulator, error);
    if (simulator)
        simulator->close(simulator);
    g_clear_pointer(&where, layout_free);
    return going;
}

bool replay_collectives(const machine *m, const placement *placed, const unknowns *values, GArray *observations,
                        GPtrArray *notes, GError **error)
{
    guint count = observations->len;
    g_autofree replay *replays = g_new(replay, count);
    for (guint i = 0; i < count; i++) {
        observation *seen = &g_array_index(observations, observation, i);
        replays[i] = (replay){.values = values, .seen = seen};
        replays[i].trial = seen->kind == COLLECTIVE ? trial_of(seen) : NULL;
    }
    bool going = true;
    for (replay *r = replays; going && r < replays + count; r++)
        if (r->trial && !r->backend)
            going = replay_on(m, &(placement){r->trial->ranks, placed->host_of_rank}, replays, count, error);
    for (guint i = count; i-- > 0;) {
        replay *r = &replays[i];
        if (going && r->trial)
            rescale(r);
        if (r->failure) {
            g_ptr_array_add(notes, g_strdup_printf("%s is skipped at %" G_GINT64_FORMAT " B: %s", r->seen->series,
                                                   r->seen->bytes, r->failure));
            g_array_remove_index(observations, i);
        }
        g_free(r->failure);
        free(r->trial);
    }
    return going;
}
