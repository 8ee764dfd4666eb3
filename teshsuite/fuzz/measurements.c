/* Whatever is read keeps the promises of fit/read/measurements.h. */
#include "fuzz.h"

#include "fit/read/read.h"
#include "support/memfile.h"
#include "support/units.h"

#include <math.h>

static void check_run(const pair_run *run)
{
    g_assert(run->samples->len > 0 && run->pairs >= 1 && run->window >= 1 && run->source);
    int64_t before = -1;
    for (guint i = 0; i < run->samples->len; i++) {
        pair_sample sample = g_array_index(run->samples, pair_sample, i);
        double value = run->pattern == PAIRS_STREAM ? sample.bytes_per_second : sample.seconds;
        g_assert(sample.bytes > before && value > 0 && isfinite(value));
        before = sample.bytes;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    char *path = memfile_new(text, NULL);
    g_autoptr(measurements) all = measurements_new();
    g_autoptr(GError) error = NULL;
    bool is_read = measurements_read(all, path, &error);
    g_assert(is_read ? all->pair_runs->len + all->collective_times->len > 0 : g_str_has_prefix(error->message, path));
    memfile_free(path);
    for (guint i = 0; i < all->pair_runs->len; i++)
        check_run(&g_array_index(all->pair_runs, pair_run, i));
    for (guint i = 0; i < all->collective_times->len; i++) {
        collective_time row = g_array_index(all->collective_times, collective_time, i);
        g_assert(*row.collective && *row.algorithm && row.ranks >= 1 && row.ranks <= MOST_RANKS && row.bytes >= 0);
        g_assert(row.seconds > 0 && isfinite(row.seconds));
    }
    return 0;
}
