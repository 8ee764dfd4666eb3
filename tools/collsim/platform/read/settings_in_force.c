/* The values in force: the file's, or else those of smpirun and SimGrid 3.32. */
#include "platform/read/settings.h"
#include "simgrid/versions.h"

static const struct {
    const char *key, *value;
} defaults[] = {
    {"network/model", "SMPI"},
    {"surf/precision", "1e-9"},
    {"smpi/bw-factor",
     "65472:0.940694;15424:0.697866;9376:0.58729;5776:1.08739;3484:0.77493;1426:0.608902;732:0.341987;"
     "257:0.338112;0:0.812084"},
    {"smpi/lat-factor", "65472:11.6436;15424:3.48845;9376:2.59299;5776:2.18796;3484:1.88101;1426:1.61075;732:1.9503;"
                        "257:1.95341;0:2.01467"},
    {"smpi/os", "0:0:0:0:0"},
    {"smpi/ois", "0:0:0:0:0"},
    {"smpi/or", "0:0:0:0:0"},
    {"smpi/async-small-thresh", "0"},
    {"smpi/send-is-detached-thresh", "65536"},
    {"network/crosstraffic", "yes"},
    {"network/TCP-gamma", "4194304"},
    {"network/loopback-lat", "0"},
    {"network/loopback-bw", "10e9"},
};

/* The defaults that depend on the model. The first row also serves the models that are not listed. */
static const struct {
    const char *model, *weight, *latency_factor, *bandwidth_factor;
} model_defaults[] = {{"LV08", "20537", "13.01", "0.97"},
                      {"CM02", "0", "1", "1"},
                      {"SMPI", "8775", NULL, NULL},
                      {"IB", "8775", NULL, NULL}};

const char *settings_value(GHashTable *settings, const char *key)
{
    const element *prop = g_hash_table_lookup(settings, key);
    if (prop)
        return element_value(prop, "value");
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        if (g_str_equal(key, defaults[i].key))
            return defaults[i].value;
    size_t row = G_N_ELEMENTS(model_defaults) - 1;
    while (row > 0 && !g_str_equal(model_defaults[row].model, settings_value(settings, "network/model")))
        row--;
    if (g_str_equal(key, "network/weight-S"))
        return model_defaults[row].weight;
    if (g_str_equal(key, "network/latency-factor"))
        return model_defaults[row].latency_factor;
    return g_str_equal(key, "network/bandwidth-factor") ? model_defaults[row].bandwidth_factor : NULL;
}

double settings_number(GHashTable *settings, const char *key)
{
    const char *value = settings_value(settings, key);
    return value ? g_ascii_strtod(value, NULL) : 0;
}

const factor_key_pair factor_keys[] = {[LATENCY_FACTOR] = {"smpi/lat-factor", "network/latency-factor"},
                                       [BANDWIDTH_FACTOR] = {"smpi/bw-factor", "network/bandwidth-factor"}};

const char *settings_factor_key(GHashTable *settings, factor_kind kind)
{
    factor_key_pair keys = factor_keys[kind];
    if (FACTORS_HAVE_ONE_KEY && g_hash_table_contains(settings, keys.scalar))
        return keys.scalar;
    if (FACTORS_HAVE_ONE_KEY && g_hash_table_contains(settings, keys.pieces))
        return keys.pieces;
    const char *model = settings_value(settings, "network/model");
    return g_str_equal(model, "SMPI") || g_str_equal(model, "IB") ? keys.pieces : keys.scalar;
}

const char *settings_factors(GHashTable *settings, factor_kind kind)
{
    return settings_value(settings, settings_factor_key(settings, kind));
}
