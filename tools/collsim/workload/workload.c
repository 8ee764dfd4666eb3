#include "workload/workload.h"

#include "collectives/aggregate/aggregate.h"
#include "collectives/gatherv/gatherv.h"
#include "study/results.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#include <string.h>

enum { MOST_FILE_BYTES = 64 << 20, MOST_SIGMA = 10 };
#define MOST_BYTES ((int64_t)1 << 42)

GStrv workload_lines(const char *text)
{
    GStrv lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = g_strdelimit(*line, "#", '\0');
        *line = text_plain(raw);
    }
    return lines;
}

static bool parse_distribution(const char *text, workload *load, GError **error)
{
    g_autofree char *name = g_ascii_strdown(text, (gssize)strcspn(text, ":"));
    const char *value = strchr(text, ':') ? strchr(text, ':') + 1 : "";
    char *end;
    int64_t bytes;
    load->spread = g_ascii_strtod(value, &end);
    load->relative = g_str_equal(end, "%");
    bool number = end > value && load->spread >= 0 && load->spread < 1e15;
    if (g_str_equal(name, "constant") && !*value)
        load->law = CONSTANT;
    else if (g_str_equal(name, "normal") && number && (load->relative || parse_size(value, &bytes, NULL))) {
        load->law = NORMAL;
        load->spread = load->relative ? load->spread / 100 : (double)bytes;
    } else if (g_str_equal(name, "lognormal") && number && !*end && load->spread <= MOST_SIGMA)
        load->law = LOGNORMAL;
    else if (g_str_equal(name, "spike") && number && !*end && load->spread >= 1 && load->spread == floor(load->spread))
        load->law = SPIKE;
    else
        return bad_input(error,
                         "--distribution %s: give constant, normal:SD (a size or a percentage, not negative), "
                         "lognormal:SIGMA (0 to %d) or spike:RANKS (1 or more)",
                         text, MOST_SIGMA);
    return true;
}

static GArray *only(int64_t number)
{
    GArray *list = g_array_new(false, false, sizeof number);
    return g_array_append_val(list, number);
}

static bool read_sizes_file(const char *path, study *s, int64_t *mean, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, MOST_FILE_BYTES, error);
    if (!text)
        return false;
    workload *load = &s->variant.load;
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(int64_t));
    g_auto(GStrv) lines = workload_lines(text->str);
    int64_t total = 0, size;
    for (int line = 0; lines[line]; line++) {
        /* A space parts two sizes, unless a unit follows it. */
        g_auto(GStrv) items = g_regex_split_simple("\\s*,\\s+|\\s+(?![A-Za-z\\s])", lines[line], 0, 0);
        for (char **item = items; *item; item++) {
            if (!parse_size(*item, &size, error)) {
                g_prefix_error(error, "%s:%d: ", path, line + 1);
                return false;
            }
            if (size < load->shared || size > MOST_BYTES || size % load->grain || sizes->len == MOST_RANKS)
                return bad_input(
                    error,
                    "%s:%d: %s: give whole elements of --type, from --shared-bytes to 4 TiB, for at most %d ranks",
                    path, line + 1, *item, MOST_RANKS);
            g_array_append_val(sizes, size);
            total += size;
        }
    }
    if (sizes->len == 0)
        return bad_input(error, "%s has no sizes; give one for each rank", path);
    s->ranks = s->ranks ? s->ranks : only(sizes->len);
    for (guint i = 0; i < s->ranks->len; i++)
        if (g_array_index(s->ranks, int64_t, i) != sizes->len)
            return bad_input(error, "%s has %u sizes, but --np is %d; give one size for each rank", path, sizes->len,
                             (int)g_array_index(s->ranks, int64_t, i));
    *mean = llround((double)total / sizes->len / load->grain) * load->grain;
    load->law = LISTED;
    load->listed = g_array_steal(sizes, NULL);
    return true;
}

bool workload_read(const study_options *o, study *s, GError **error)
{
    workload *load = &s->variant.load;
    if (!variant_is_uneven(&s->variant))
        return !(o->distribution || o->sizes_file || o->shared_bytes || o->workload) ||
               bad_input(error, "--distribution, --sizes-file, --shared-bytes and --workload apply only to gatherv and "
                                "aggregate; leave them out");
    if (o->shared_bytes && s->variant.collective != &aggregate_collective)
        return bad_input(error, "--shared-bytes applies only to aggregate; leave it out");
    if (o->in_place && s->variant.collective == &aggregate_collective)
        return bad_input(error, "aggregate has no MPI_IN_PLACE; leave out --in-place");
    if (o->sizes_file && o->distribution)
        return bad_input(error, "--sizes-file gives every size; leave out --distribution");
    if (o->shared_bytes && !parse_size(o->shared_bytes, &load->shared, error)) {
        g_prefix_error(error, "--shared-bytes: ");
        return false;
    }
    int64_t mean = -1;
    load->grain = s->variant.type->size;
    if ((o->workload && !h5bench_read(o->workload, load, &mean, error)) ||
        (o->distribution && !parse_distribution(o->distribution, load, error)))
        return false;
    if (o->sizes_file) {
        load->grain = s->variant.type->size;
        if (!read_sizes_file(o->sizes_file, s, &mean, error))
            return false;
        if (s->sizes)
            note("--sizes is unused: --sizes-file gives every size");
        g_clear_pointer(&s->sizes, g_array_unref);
    }
    s->sizes = s->sizes ? s->sizes : only(mean);
    return true;
}

bool workload_check(const variant *v, int ranks, int64_t mean, GError **error)
{
    if (v->load.law == SPIKE && v->load.spread > ranks)
        return bad_input(error, "--distribution spike:%.0f: there are only %d ranks", v->load.spread, ranks);
    if (mean > MOST_BYTES)
        return bad_input(error, "--sizes: give at most 4 TiB");
    if (v->load.law != LISTED && v->load.shared > mean)
        return bad_input(error, "--shared-bytes is part of each blob; give at most the least of --sizes");
    size_summary sizes = sizes_summary(&v->load, ranks, mean, v->seed);
    if (v->collective == &gatherv_collective &&
        (sizes.largest / v->type->size > G_MAXINT || sizes.total / v->type->size > G_MAXUINT))
        return bad_input(
            error,
            "%" G_GINT64_FORMAT
            " B on %d ranks overflow gatherv's counts or displacements; use --type double or --collective aggregate",
            sizes.total, ranks);
    return true;
}

void workload_describe(json_t *row, const variant *v, int ranks, int64_t mean)
{
    const workload *load = &v->load;
    size_summary drawn = sizes_summary(load, ranks, mean, v->seed);
    bool listed = load->law == LISTED, timed = row_is(row, "status", "ok");
    json_object_update_new(
        row, json_pack("{sf sf sf sf sI}", "requested_mean", listed ? drawn.mean : (double)mean, "requested_sd",
                       listed ? drawn.deviation : sizes_requested_deviation(load, ranks, mean), "drawn_mean",
                       drawn.mean, "drawn_sd", drawn.deviation, "total_bytes", (json_int_t)drawn.total));
    if (!load->timesteps)
        return;
    double bytes = (double)drawn.total * load->timesteps,
           raw = round_to_ns(row_number(row, "time_s") * load->timesteps);
    double observed = raw + load->pause * (load->timesteps - 1);
    json_object_update_new(row, json_pack("{si sf so? so? so? so?}", "timesteps", load->timesteps, "workload_bytes",
                                          bytes, "raw_time_s", timed ? json_real(raw) : NULL, "observed_time_s",
                                          timed ? json_real(observed) : NULL, "raw_rate_Bps",
                                          timed ? json_real(bytes / raw) : NULL, "observed_rate_Bps",
                                          timed ? json_real(bytes / observed) : NULL));
}
