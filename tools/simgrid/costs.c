#include "simgrid/costs.h"

#include "simgrid/bindings.h"
#include "simgrid/versions.h"

#include <glib.h>
#include <math.h>

static const char *const model_names[] = {[MODEL_DEFAULT] = "default", [MODEL_STOCK] = "stock"};

const char *model_name(machine_model model) { return model_names[model]; }

bool model_from_name(const char *name, machine_model *model)
{
    for (size_t each = 0; each < G_N_ELEMENTS(model_names); each++)
        if (g_ascii_strcasecmp(name, model_names[each]) == 0) {
            *model = (machine_model)each;
            return true;
        }
    return false;
}

static int by_start(const void *a, const void *b)
{
    double first = ((const size_piece *)a)->above, second = ((const size_piece *)b)->above;
    return (first > second) - (first < second);
}

void by_size_parse(const char *text, by_size *table)
{
    g_auto(GStrv) pieces = g_strsplit(text, ";", -1);
    table->count = 0;
    for (char **piece = pieces; *piece && table->count < MOST_PIECES; piece++) {
        g_auto(GStrv) fields = g_strsplit(*piece, ":", -1);
        guint count = g_strv_length(fields);
        if (count == 1)
            table->at[table->count++] = (size_piece){.above = -1, .base = simgrid_parse_seconds(fields[0])};
        else if (count > 1)
            table->at[table->count++] = (size_piece){.above = g_ascii_strtod(fields[0], NULL),
                                                     .base = simgrid_parse_seconds(fields[1]),
                                                     .per_byte = count > 2 ? simgrid_parse_seconds(fields[2]) : 0};
    }
    qsort(table->at, table->count, sizeof *table->at, by_start);
}

static bool is_below(const by_size *table, double size) { return table->count == 0 || size <= table->at[0].above; }

/* The table must have a piece. The first also serves the sizes below it. */
static const size_piece *piece_for(const by_size *table, double size)
{
    const size_piece *piece = &table->at[table->count - 1];
    while (piece > table->at && size <= piece->above)
        piece--;
    return piece;
}

static double seconds_of(const size_piece *piece, double bytes)
{
    return MAX(0, piece->base + piece->per_byte * bytes);
}

static double factor_for(const by_size *table, double bytes)
{
    double sent = bytes + ENVELOPE_BYTES;
    return is_below(table, sent) ? 1 : piece_for(table, sent)->base;
}

static double stock_overhead(const by_size *table, double bytes)
{
    if (table->count == 0 || (OVERHEADS_START_AT_FIRST_PIECE && is_below(table, bytes)))
        return 0;
    return seconds_of(piece_for(table, bytes), bytes);
}

static bool is_zero(const size_piece *piece) { return piece->base == 0 && piece->per_byte == 0; }

/* NULL if the platform gives no cost for this size. Calibrations write zeros for the sizes that they did not time, so
 * only a table that is zero throughout says that messages are free. */
static const size_piece *stated_piece(const by_size *table, double bytes)
{
    if (table->count == 0)
        return NULL;
    const size_piece *piece = piece_for(table, bytes);
    for (int i = 0; i < table->count && is_zero(piece); i++)
        if (!is_zero(&table->at[i]))
            return NULL;
    return piece;
}

static double send_overhead(const by_size *own, const by_size *other_kind, double bytes, locality where)
{
    const size_piece *piece = stated_piece(own, bytes);
    piece = piece ? piece : stated_piece(other_kind, bytes);
    return piece ? seconds_of(piece, bytes) : DEFAULT_OVERHEAD_S[where];
}

/* The cost for each byte is that of a copy out of a buffer, which a synchronous message does not pass through. */
static double receive_overhead(const by_size *table, double bytes, bool detached, locality where)
{
    const size_piece *piece = stated_piece(table, bytes);
    return piece ? seconds_of(piece, detached ? bytes : 0) : DEFAULT_OVERHEAD_S[where];
}

static void apply_local_costs(const machine_costs *costs, double bytes, message_price *price)
{
    if (costs->local_send.count > 0)
        price->send = price->blocking_send = seconds_of(piece_for(&costs->local_send, bytes), bytes);
    if (costs->local_receive.count > 0)
        price->receive = seconds_of(piece_for(&costs->local_receive, bytes), bytes);
    if (costs->local_latency_factor.count > 0 && price->latency_factor > 0) /* else SimGrid has no wait to change */
        price->latency_factor = factor_for(&costs->local_latency_factor, bytes);
    if (costs->local_bandwidth_factor.count > 0)
        price->bandwidth_factor = factor_for(&costs->local_bandwidth_factor, bytes);
}

message_price costs_of_message(const machine_costs *costs, double bytes, locality where)
{
    message_price price = {.latency_factor = factor_for(&costs->latency_factor, bytes),
                           .bandwidth_factor = factor_for(&costs->bandwidth_factor, bytes),
                           .eager = bytes < costs->eager_below,
                           .detached = bytes < costs->detached_below};
    if (costs->model == MODEL_STOCK) {
        price.send = stock_overhead(&costs->send, bytes);
        price.blocking_send = price.detached ? stock_overhead(&costs->blocking_send, bytes) : 0;
        price.receive = price.detached ? stock_overhead(&costs->receive, bytes) : 0;
        return price;
    }
    price.send = send_overhead(&costs->send, &costs->blocking_send, bytes, where);
    /* A blocking send that has to wait for its receiver is a non-blocking send and a wait. */
    price.blocking_send =
        price.detached ? send_overhead(&costs->blocking_send, &costs->send, bytes, where) : price.send;
    price.receive = receive_overhead(&costs->receive, bytes, price.detached, where);
    if (where == WITHIN_HOST)
        apply_local_costs(costs, bytes, &price);
    return price;
}

double costs_of_reduction(const machine_costs *costs, double bytes)
{
    if (costs->reduce_rate.count > 0)
        return bytes / piece_for(&costs->reduce_rate, bytes)->base;
    if (costs->model == MODEL_STOCK)
        return 0;
    return bytes / (bytes > DEFAULT_CACHE_BYTES ? DEFAULT_REDUCE_RATE_OUT_OF_CACHE : DEFAULT_REDUCE_RATE_IN_CACHE);
}

double costs_memory_bandwidth(const machine_costs *costs, double loopback)
{
    return costs->memory_rate > 0 ? costs->memory_rate : fmax(DEFAULT_MEMORY_RATE, loopback);
}

static int add_steps(const by_size *table, double envelope, double *sizes)
{
    for (int i = 0; i < table->count; i++)
        sizes[i] = fmax(0, table->at[i].above + 1 - envelope);
    return table->count;
}

int costs_price_steps(const machine_costs *costs, double sizes[MOST_PRICE_STEPS])
{
    const by_size *factors[] = {&costs->latency_factor, &costs->bandwidth_factor, &costs->local_latency_factor,
                                &costs->local_bandwidth_factor};
    const by_size *overheads[] = {&costs->send, &costs->blocking_send, &costs->receive, &costs->local_send,
                                  &costs->local_receive};
    int count = 0;
    sizes[count++] = 0;
    sizes[count++] = costs->detached_below;
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++)
        count += add_steps(factors[i], ENVELOPE_BYTES, sizes + count);
    for (size_t i = 0; i < G_N_ELEMENTS(overheads); i++)
        count += add_steps(overheads[i], 0, sizes + count);
    return count;
}
