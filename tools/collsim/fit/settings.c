#include "fit/settings.h"

#include "fit/statistics.h"

#include <math.h>

G_GNUC_PRINTF(3, 4) static void add_setting(GStrvBuilder *settings, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add_many(settings, key, value, NULL);
}

static void add_rates(GStrvBuilder *settings, const char *key, const unknowns *all, curve_name name)
{
    g_autoptr(GString) pieces = g_string_new(NULL);
    for (int range = 0; range < all->curves[name].count; range++) {
        double envelope = range > 0 && name != ARITHMETIC_CURVE ? ENVELOPE_BYTES : 0;
        g_string_append_printf(pieces, "%s%.0f:%.5g%s", range > 0 ? ";" : "",
                               all->curves[name].at[range].above + envelope, all->curves[name].at[range].rate.value,
                               name == ARITHMETIC_CURVE ? "Bps" : "");
    }
    g_strv_builder_add_many(settings, key, pieces->str, NULL);
}

static void add_latency(GStrvBuilder *settings, const char *key, const unknowns *all, locality where)
{
    const curve *of = &all->curves[where];
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(double));
    for (int range = 1; range < of->count; range++)
        g_array_append_val(starts, of->at[range].above);
    for (int step = 1; step < DELAY_STEPS && of->has_delay; step++)
        g_array_append_vals(starts, &(double){delay_step_above(step)}, 1);
    sort_numbers(starts);
    g_autoptr(GString) pieces = g_string_new(NULL);
    g_string_printf(pieces, "0:%.5g", latency_factor_at(all, where, 0));
    for (guint i = 0; i < starts->len; i++) {
        double above = g_array_index(starts, double, i);
        if (i == 0 || above > g_array_index(starts, double, i - 1))
            g_string_append_printf(pieces, ";%.0f:%.5g", above + ENVELOPE_BYTES,
                                   latency_factor_at(all, where, above + 1));
    }
    g_strv_builder_add_many(settings, key, pieces->str, NULL);
}

static void add_overhead(GStrvBuilder *settings, const char *key, double seconds)
{
    add_setting(settings, key, "0:%.5g:0", seconds);
}

/* The network's keys hold inside hosts too, unless those have their own. */
static void keep_local_costs(GStrvBuilder *settings, const machine_costs *defaults, const machine *before)
{
    message_price price = costs_of_message(defaults, 0, WITHIN_HOST);
    if (defaults->local_send.count == 0)
        add_overhead(settings, "collsim/local-send", price.send);
    if (defaults->local_receive.count == 0)
        add_overhead(settings, "collsim/local-receive", price.receive);
    if (defaults->local_latency_factor.count == 0)
        add_setting(settings, "collsim/local-lat-factor", "%s", machine_config(before, "smpi/lat-factor"));
    if (defaults->local_bandwidth_factor.count == 0)
        add_setting(settings, "collsim/local-bw-factor", "%s", machine_config(before, "smpi/bw-factor"));
}

GStrv fitted_settings(const unknowns *all, const machine *before)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    if (all->curves[NETWORK_CURVE].count > 0) {
        add_latency(settings, "smpi/lat-factor", all, BETWEEN_HOSTS);
        add_rates(settings, "smpi/bw-factor", all, NETWORK_CURVE);
        add_overhead(settings, "smpi/os", all->send[BETWEEN_HOSTS].value);
        add_overhead(settings, "smpi/ois", all->send[BETWEEN_HOSTS].value);
        add_overhead(settings, "smpi/or", all->receive[BETWEEN_HOSTS].value);
    }
    if (all->curves[HOST_CURVE].count > 0) {
        add_latency(settings, "collsim/local-lat-factor", all, WITHIN_HOST);
        add_rates(settings, "collsim/local-bw-factor", all, HOST_CURVE);
        add_overhead(settings, "collsim/local-send", all->send[WITHIN_HOST].value);
        add_overhead(settings, "collsim/local-receive", all->receive[WITHIN_HOST].value);
        add_setting(settings, "collsim/memory-rate", "%.5gBps", nominal_memory_rate(all));
    } else if (all->curves[NETWORK_CURVE].count > 0) {
        keep_local_costs(settings, all->defaults, before);
    }
    if (all->curves[ARITHMETIC_CURVE].count > 0)
        add_rates(settings, "collsim/reduce-rate", all, ARITHMETIC_CURVE);

    double detached_below = fmin(all->synchronous_above + 1, G_MAXINT);
    if (detached_below != all->defaults->detached_below)
        add_setting(settings, "smpi/send-is-detached-thresh", "%.0f", detached_below);
    if (detached_below < all->defaults->eager_below) /* SimGrid refuses that order */
        add_setting(settings, "smpi/async-small-thresh", "%.0f", detached_below);
    return g_strv_builder_end(settings);
}
