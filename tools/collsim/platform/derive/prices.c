#include "platform/derive/prices.h"

#include "platform/derive/topology.h"

#include <math.h>

enum { GREATEST_PRICED_POWER = 32 };

/* Prices are linear between their steps, so the sizes on both sides of each step give them all. */
static GArray *priced_sizes(const machine_costs *costs)
{
    double steps[MOST_PRICE_STEPS];
    GArray *sizes = g_array_new(false, false, sizeof(double));
    for (int i = 0, count = costs_price_steps(costs, steps); i < count; i++)
        g_array_append_vals(sizes, (double[]){fmax(floor(steps[i]) - 1, 1), fmax(floor(steps[i]), 1)}, 2);
    for (int power = 0; power <= GREATEST_PRICED_POWER; power++)
        g_array_append_vals(sizes, (double[]){ldexp(1, power)}, 1);
    g_array_sort(sizes, ascending_double);
    return sizes;
}

price_list prices_of_costs(const machine_costs *costs, double loopback)
{
    price_list prices = {.eager_below = costs->eager_below,
                         .detached_below = costs->detached_below,
                         .memory_rate = costs_memory_bandwidth(costs, loopback)};
    double in_topology = costs_of_message(costs, SMALL_PAYLOAD, BETWEEN_HOSTS).latency_factor;
    g_autoptr(GArray) sizes = priced_sizes(costs);
    for (locality where = 0; where < LOCALITY_COUNT; where++)
        for (guint i = 0; i < sizes->len; i++) {
            double bytes = g_array_index(sizes, double, i);
            message_price price = costs_of_message(costs, bytes, where);
            price_row row = {{[PRICE_BYTES] = bytes,
                              [PRICE_SEND_S] = price.send,
                              [PRICE_RECEIVE_S] = price.receive,
                              [PRICE_LATENCY_FACTOR] = price.latency_factor / in_topology,
                              [PRICE_BANDWIDTH_FACTOR] = price.bandwidth_factor,
                              [PRICE_REDUCE_RATE] = bytes / costs_of_reduction(costs, bytes)}};
            if (i == 0 || bytes > g_array_index(sizes, double, i - 1))
                price_rows_add(&prices.rows[where], row);
        }
    return prices;
}
