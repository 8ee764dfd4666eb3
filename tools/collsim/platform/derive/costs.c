#include "platform/derive/costs.h"

#include "platform/check/load.h"
#include "platform/read/model.h"
#include "platform/read/settings.h"
#include "support/problem.h"

static void set_cost(machine_costs *costs, const char *key, const char *value)
{
    const struct {
        const char *key;
        by_size *table;
        double *number;
    } fields[] = {{"smpi/async-small-thresh", .number = &costs->eager_below},
                  {"smpi/send-is-detached-thresh", .number = &costs->detached_below},
                  {"smpi/ois", .table = &costs->send},
                  {"smpi/os", .table = &costs->blocking_send},
                  {"smpi/or", .table = &costs->receive},
                  {"collsim/local-send", .table = &costs->local_send},
                  {"collsim/local-receive", .table = &costs->local_receive},
                  {"collsim/local-lat-factor", .table = &costs->local_latency_factor},
                  {"collsim/local-bw-factor", .table = &costs->local_bandwidth_factor},
                  {"collsim/memory-rate", .number = &costs->memory_rate},
                  {"collsim/reduce-rate", .table = &costs->reduce_rate}};
    if (costs->model == MODEL_STOCK && g_str_has_prefix(key, OWN_SETTING_PREFIX))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (!g_str_equal(key, fields[i].key))
            continue;
        if (fields[i].table)
            by_size_parse(value, fields[i].table);
        else
            *fields[i].number = g_ascii_strtod(value, NULL);
    }
}

machine_costs *machine_costs_new(const machine *m, machine_model model, double reduce_rate)
{
    machine_costs *costs = g_new0(machine_costs, 1);
    costs->model = model;
    costs->detached_below = settings_number(m->settings, "smpi/send-is-detached-thresh");
    by_size_parse(settings_factors(m->settings, LATENCY_FACTOR), &costs->latency_factor);
    by_size_parse(settings_factors(m->settings, BANDWIDTH_FACTOR), &costs->bandwidth_factor);

    GHashTableIter stated;
    g_hash_table_iter_init(&stated, m->settings);
    for (gpointer key; g_hash_table_iter_next(&stated, &key, NULL);)
        set_cost(costs, key, settings_value(m->settings, key));
    if (reduce_rate > 0)
        costs->reduce_rate = (by_size){.count = 1, .at = {{.base = reduce_rate}}};
    return costs;
}

machine *machine_load_for(const char *path, machine_model model, GError **error)
{
    machine *m = machine_load(path, error);
    if (m && model == MODEL_DEFAULT)
        machine_supply_loopbacks(m);
    return m;
}

void machine_costs_override(machine_costs *costs, char **settings)
{
    for (char **setting = settings; setting && *setting; setting++) {
        g_auto(GStrv) items = g_strsplit_set(*setting, " \t\n,", -1); /* SimGrid takes several in one argument */
        for (char **item = items; *item; item++) {
            g_auto(GStrv) halves = g_strsplit(*item, ":", 2);
            if (halves[0] && halves[1])
                set_cost(costs, halves[0], halves[1]);
        }
    }
}

bool parse_model(const char *text, machine_model *model, GError **error)
{
    *model = MODEL_DEFAULT;
    return !text || model_from_name(text, model) ||
           bad_input(error, "--model: there is no model '%s'; choose default or stock", text);
}
