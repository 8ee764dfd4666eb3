#include "fit/read/measurements.h"

#include <stdbool.h>

static void clear_run(gpointer run) { g_array_unref(((pair_run *)run)->samples); }

measurements *measurements_new(void)
{
    measurements *all = g_new(measurements, 1);
    *all = (measurements){.pair_runs = g_array_new(false, false, sizeof(pair_run)),
                          .collective_times = g_array_new(false, false, sizeof(collective_time)),
                          .local_rates = g_array_new(false, false, sizeof(local_rate)),
                          .notes = g_ptr_array_new_with_free_func(g_free),
                          .strings = g_string_chunk_new(1 << 12)};
    g_array_set_clear_func(all->pair_runs, clear_run);
    return all;
}

void measurements_free(measurements *all)
{
    g_array_unref(all->pair_runs);
    g_array_unref(all->collective_times);
    g_array_unref(all->local_rates);
    g_ptr_array_unref(all->notes);
    g_string_chunk_free(all->strings);
    g_free(all);
}

const char *measurements_source(measurements *all, const char *path, guint line)
{
    g_autofree char *source = g_strdup_printf("%s:%u", path, line);
    return g_string_chunk_insert(all->strings, source);
}
