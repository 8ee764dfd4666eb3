#include "fit/summary.h"

#include "fit/statistics.h"
#include "output/grid.h"
#include "support/units.h"

#include <math.h>

static const double PERCENT = 100;

static void cost_clear(void *cost) { g_free(((fitted_cost *)cost)->constrained_by); }
static void time_clear(void *time) { g_free(((fitted_time *)time)->series); }

fit_summary fit_summary_new(void)
{
    fit_summary summary = {.costs = g_array_new(false, false, sizeof(fitted_cost)),
                           .times = g_array_new(false, false, sizeof(fitted_time)),
                           .notes = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(summary.costs, cost_clear);
    g_array_set_clear_func(summary.times, time_clear);
    return summary;
}

void fit_summary_clear(fit_summary *summary)
{
    g_clear_pointer(&summary->costs, g_array_unref);
    g_clear_pointer(&summary->times, g_array_unref);
    g_clear_pointer(&summary->notes, g_ptr_array_unref);
}

void fit_summary_finish(fit_summary *summary)
{
    g_autoptr(GArray) errors = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < summary->times->len; i++) {
        const fitted_time *time = &g_array_index(summary->times, fitted_time, i);
        double error = expm1(fabs(log(time->fitted_s / time->measured_s)));
        g_array_append_val(errors, error);
    }
    summary->median_error = median_of(errors);
    summary->worst_error = g_array_index(errors, double, errors->len - 1);
}

static char *sizes_text(const fitted_cost *cost)
{
    g_autofree char *above = format_size(cost->above), *up_to = format_size(cost->up_to);
    if (cost->above && cost->up_to)
        return g_strdup_printf("%s to %s", above, up_to);
    if (cost->above || cost->up_to)
        return cost->above ? g_strconcat("above ", above, NULL) : g_strconcat("up to ", up_to, NULL);
    return g_strdup("");
}

static char *value_text(const fitted_cost *cost)
{
    if (cost->kind == COST_SYNCHRONOUS_SIZE) /* a boundary that is round in binary is itself not synchronous */
        return format_size((int64_t)cost->value / 2 * 2);
    return cost->kind <= COST_LATENCY ? format_duration(cost->value) : format_bandwidth(cost->value);
}

static void print_costs(const GArray *costs, FILE *out)
{
    static const char *const names[] = {[COST_SEND] = "a send",
                                        [COST_RECEIVE] = "a receive",
                                        [COST_LATENCY] = "latency",
                                        [COST_DELAY] = "delay by size",
                                        [COST_RATE] = "rate",
                                        [COST_ARITHMETIC] = "arithmetic",
                                        [COST_MEMORY] = "a host's memory",
                                        [COST_SYNCHRONOUS_SIZE] = "synchronous sends from"};
    grid table = grid_new("llrrl");
    grid_add_all(&table, (const char *[]){"cost", "sizes", "value", "within", "constrained by", NULL});
    for (guint i = 0; i < costs->len; i++) {
        const fitted_cost *cost = &g_array_index(costs, fitted_cost, i);
        const char *place = cost->where == WITHIN_HOST ? " inside a host" : " between hosts";
        grid_add(&table, "%s%s", names[cost->kind], cost->kind <= COST_RATE ? place : "");
        grid_take(&table, sizes_text(cost));
        grid_take(&table, value_text(cost));
        grid_take(&table, cost->uncertainty > 0 ? g_strdup_printf("%.0f%%", ceil(PERCENT * expm1(cost->uncertainty)))
                                                : g_strdup(""));
        grid_add(&table, "%s", cost->constrained_by ? cost->constrained_by : "nothing: left at its default");
    }
    grid_print(&table, out);
}

static void print_series(const GArray *times, const char *series, grid *table)
{
    const char *label = series;
    for (guint i = 0; i < times->len; i++) {
        const fitted_time *time = &g_array_index(times, fitted_time, i);
        if (!g_str_equal(time->series, series))
            continue;
        grid_add(table, "%s", label);
        grid_take(table, format_size(time->bytes));
        grid_take(table, format_duration(time->measured_s));
        grid_take(table, format_duration(time->fitted_s));
        grid_add(table, "%+.1f%%", PERCENT * (time->fitted_s / time->measured_s - 1));
        label = "";
    }
}

void fit_summary_print(const fit_summary *summary, FILE *out)
{
    print_costs(summary->costs, out);
    fputc('\n', out);
    grid table = grid_new("lrrrr");
    grid_add_all(&table, (const char *[]){"times", "size", "measured", "fitted", "error", NULL});
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < summary->times->len; i++) {
        char *series = g_array_index(summary->times, fitted_time, i).series;
        if (g_hash_table_add(printed, series))
            print_series(summary->times, series, &table);
    }
    grid_print(&table, out);
    fprintf(out, "\nOver %u times, the error is %.1f%% at the median and %.1f%% at worst.\n", summary->times->len,
            PERCENT * summary->median_error, PERCENT * summary->worst_error);
}
