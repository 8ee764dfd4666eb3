#include "output/model_line.h"

#include "support/units.h"

static bool assumes_overhead(const machine_costs *costs, locality where)
{
    double sizes[MOST_PRICE_STEPS];
    for (int i = costs_price_steps(costs, sizes); i-- > 0;) {
        message_price price = costs_of_message(costs, sizes[i], where);
        if (price.send == DEFAULT_OVERHEAD_S[where] || price.receive == DEFAULT_OVERHEAD_S[where])
            return true;
    }
    return false;
}

static GPtrArray *assumptions(const machine_costs *costs)
{
    static const char *const places[] = {[BETWEEN_HOSTS] = "between hosts", [WITHIN_HOST] = "inside a host"};
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++) {
        g_autofree char *time = format_duration(DEFAULT_OVERHEAD_S[where]);
        if (assumes_overhead(costs, where))
            g_ptr_array_add(list, g_strdup_printf("%s to send or receive %s", time, places[where]));
    }
    g_autofree char *memory = format_bandwidth(DEFAULT_MEMORY_RATE);
    if (costs->memory_rate == 0)
        g_ptr_array_add(list, g_strdup_printf("%s for all copies in a host", memory));
    g_autofree char *in_cache = format_bandwidth(DEFAULT_REDUCE_RATE_IN_CACHE);
    g_autofree char *out_of_cache = format_bandwidth(DEFAULT_REDUCE_RATE_OUT_OF_CACHE);
    g_autofree char *cache = format_size(DEFAULT_CACHE_BYTES);
    if (costs->reduce_rate.count == 0)
        g_ptr_array_add(list, g_strdup_printf("arithmetic at %s (%s above %s)", in_cache, out_of_cache, cache));
    return list;
}

char *model_line(const machine_costs *costs)
{
    if (costs->model == MODEL_STOCK)
        return g_strdup(costs->reduce_rate.count > 0 ? "Model: stock SMPI, with arithmetic at --reduce-rate."
                                                     : "Model: stock SMPI.");
    g_autoptr(GPtrArray) assumed = assumptions(costs);
    GString *line = g_string_new("Model: default");
    for (guint i = 0; i < assumed->len; i++)
        g_string_append_printf(line, "%s%s", i ? ", " : ". Assumed: ", (char *)assumed->pdata[i]);
    return g_string_free(g_string_append_c(line, '.'), false);
}

void print_model_line(const machine_costs *costs, FILE *out)
{
    g_autofree char *line = model_line(costs);
    fprintf(out, "\n%s\n", line);
}
