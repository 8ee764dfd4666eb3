#include "workload/workload.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"
#include "workload/h5bench.h"
#include "workload/sizes_file.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_SIGMA = 10 };
static const double MOST_DEVIATION = 1e15; /* so that its square stays finite */

/* A number that is not negative, and then exactly `suffix`. */
static bool parse_number(const char *text, const char *suffix, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end > text && isfinite(*number) && *number >= 0 && g_str_equal(end + strspn(end, " "), suffix);
}

static bool parse_deviation(const char *text, workload *load)
{
    int64_t bytes;
    load->relative = parse_number(text, "%", &load->spread);
    if (load->relative)
        load->spread /= 100;
    else if (parse_size(text, &bytes, NULL))
        load->spread = (double)bytes;
    else
        return false;
    return load->spread < MOST_DEVIATION;
}

static bool parse_spikes(const char *text, workload *load)
{
    return parse_number(text, "", &load->spread) && load->spread >= 1 && load->spread == floor(load->spread);
}

static bool parse_distribution(const char *text, bool stored, workload *load, GError **error)
{
    g_autofree char *plain = text_plain(text);
    char *colon = plain + strcspn(plain, ":");
    const char *value = *colon ? g_strchug(colon + 1) : "";
    g_autofree char *name = g_strchomp(g_ascii_strdown(plain, colon - plain));
    if (g_str_equal(name, "constant") && !*value)
        load->law = CONSTANT;
    else if (g_str_equal(name, "normal") && parse_deviation(value, load))
        load->law = NORMAL;
    else if (g_str_equal(name, "lognormal") && parse_number(value, "", &load->spread) && load->spread <= MOST_SIGMA)
        load->law = LOGNORMAL;
    else if (g_str_equal(name, "spike") && parse_spikes(value, load))
        load->law = SPIKE;
    else
        return bad_input(error,
                         "--distribution %s: give constant, normal:SD (a size or a percentage, not negative), "
                         "lognormal:SIGMA (0 to %d) or spike:RANKS (1 or more)",
                         text, MOST_SIGMA);
    return stored || load->law == LOGNORMAL || check_decimal_point(value, error) ||
           blame_option(error, "--distribution");
}

static GArray *list_of_one(int64_t number)
{
    GArray *list = g_array_new(false, false, sizeof number);
    return g_array_append_val(list, number);
}

static bool check_listed(const char *path, const GArray *listed, const workload *load, GError **error)
{
    for (guint rank = 0; rank < listed->len; rank++) {
        listed_size size = g_array_index(listed, listed_size, rank);
        if (size.bytes > MOST_RANK_BYTES)
            return bad_input(error, "%s:%d: %" PRId64 " B is above the limit of 4 TiB", path, size.line, size.bytes);
        if (size.bytes < load->shared)
            return bad_input(error, "%s:%d: %" PRId64 " B is less than --shared-bytes, which is part of each blob",
                             path, size.line, size.bytes);
        if (size.bytes % load->grain != 0)
            return bad_input(error, "%s:%d: %" PRId64 " B is no whole number of elements of %d B; change it or --type",
                             path, size.line, size.bytes, load->grain);
    }
    return true;
}

static bool take_sizes_file(const workload_options *options, workload *load, GArray **ranks, int64_t *mean,
                            GError **error)
{
    const char *path = options->sizes_file;
    g_autoptr(GArray) listed = sizes_file_read(path, options->stored_ranks, error);
    if (!listed || !check_listed(path, listed, load, error))
        return false;
    if (!*ranks)
        *ranks = list_of_one(listed->len);
    for (guint i = 0; i < (*ranks)->len; i++)
        if (g_array_index(*ranks, int64_t, i) != listed->len)
            return bad_input(error, "%s has %u sizes, but --np is %d; give one size for each rank", path, listed->len,
                             (int)g_array_index(*ranks, int64_t, i));
    load->law = LISTED;
    load->listed = g_new(int64_t, listed->len);
    int64_t total = 0;
    for (guint rank = 0; rank < listed->len; rank++) {
        load->listed[rank] = g_array_index(listed, listed_size, rank).bytes;
        total += load->listed[rank];
    }
    *mean = llround((double)total / listed->len / load->grain) * load->grain;
    return true;
}

static bool check_options(const workload_options *options, const collective *which, GError **error)
{
    bool any = options->distribution || options->sizes_file || options->shared_bytes || options->h5bench_file;
    if (any && !collective_is_uneven(which))
        return bad_input(error,
                         "the blocks of %s have one size; leave out --distribution, --sizes-file, --shared-bytes and "
                         "--workload",
                         which->name);
    /* Only a block whose length no other rank knows can shrink on its way. */
    if (options->shared_bytes && which->counts != OWNER_KNOWS)
        return bad_input(error, "%s delivers every byte; leave out --shared-bytes", which->name);
    if (options->sizes_file && options->distribution)
        return bad_input(error, "--sizes-file gives every size; leave out --distribution");
    return true;
}

bool workload_read(const workload_options *options, const workload_call *call, workload *load, GArray **ranks,
                   GArray **sizes, GError **error)
{
    if (!check_options(options, call->collective, error))
        return false;
    if (!collective_is_uneven(call->collective))
        return true;
    if (options->shared_bytes && !parse_size(options->shared_bytes, &load->shared, error))
        return blame_option(error, "--shared-bytes");
    int64_t mean = 0;
    bool stored = options->stored_ranks > 0;
    load->grain = call->element_bytes;
    if (options->h5bench_file && !h5bench_read(options->h5bench_file, stored, load, &mean, error))
        return false;
    if (options->distribution && !parse_distribution(options->distribution, stored, load, error))
        return false;
    if (options->sizes_file) {
        load->grain = call->element_bytes;
        if (!take_sizes_file(options, load, ranks, &mean, error))
            return false;
        if (*sizes)
            note("--sizes is unused: --sizes-file gives every size");
        g_clear_pointer(sizes, g_array_unref);
    }
    if (!*sizes)
        *sizes = list_of_one(mean);
    return true;
}

bool workload_check(const workload *load, const workload_call *call, int ranks, int64_t mean, GError **error)
{
    if (load->law == SPIKE && load->spread > ranks)
        return bad_input(error, "--distribution spike:%.0f: there are only %d ranks", load->spread, ranks);
    if (mean > MOST_RANK_BYTES)
        return bad_input(error, "--sizes: give at most 4 TiB");
    if (load->law != LISTED && load->shared > mean)
        return bad_input(error, "--shared-bytes is part of each blob; give at most the least of --sizes");
    if (!call->collective->call_mpi)
        return true;
    /* Displacements are ints too, but may count both ways from the middle of a buffer. */
    size_summary drawn = sizes_summary(load, ranks, mean, call->seed);
    if (drawn.largest / call->element_bytes > G_MAXINT || drawn.total / call->element_bytes > G_MAXUINT)
        return bad_input(error, "%" PRId64 " B on %d ranks overflow %s's counts or displacements; use a larger --type",
                         drawn.total, ranks, call->collective->name);
    return true;
}
