/* A title starts a benchmark, and each header after it a table:
 *
 *     # OSU MPI Latency Test v7.4            # Benchmarking PingPong
 *     # Size       Avg Latency(us)           #bytes #repetitions  t[usec]  Mbytes/sec
 *     1                       1.10                0         1000     1.12        0.00
 */
#include "fit/read/benchmark_text.h"

#include "fit/read/place_hints.h"
#include "support/pattern.h"
#include "support/problem.h"
#include "support/text.h"

#define ANY_TITLE "# *(OSU .{0,80}?Test|Benchmarking +[\\w-]+)"
/* What srun --label, mpirun --tag-output and mpiexec -prepend-rank put before each line. */
#define RANK_TAG "^(\\d+:(?= |$)|\\[\\d+,\\d+\\] ?<stdout>:|\\[\\d+\\]) *"
#define OSU_HEADER "^# *Size\\b"
#define WINDOWS_HEADER "^#( +\\d{1,6}){2,}$" /* of osu_mbw_mr --vary-window */
#define IMB_HEADER "^(Group +)?#bytes\\b"

#define MEGABYTE 1e6 /* in OSU's rates */
#define MICROSECOND 1e-6
enum { DEFAULT_WINDOW = 64, LONGEST_LINE = 4096 };

typedef struct {
    const char *title, *name;
    pair_pattern pattern;
} benchmark;

static const benchmark benchmarks[] = {
    {"^OSU MPI(-\\w+)? Latency Test", "osu_latency", PAIRS_PING_PONG},
    {"^OSU MPI(-\\w+)? Bandwidth Test", "osu_bw", PAIRS_STREAM},
    {"^OSU MPI(-\\w+)? Multi(ple)? (Bandwidth|BW) ?/ ?Message Rate Test", "osu_mbw_mr", PAIRS_STREAM},
    {"^Benchmarking +(Multi-)?PingPong(AnySource|SpecificSource)?$", "IMB PingPong", PAIRS_PING_PONG},
};

typedef struct {
    int size_column, value_column;
    guint columns;      /* of its first row */
    bool has_decimals;  /* in its first row */
    guint last_row;     /* the line of that row, or of the header */
    bool repeats_sizes; /* IMB's row for each group */
} table;

typedef struct {
    measurements *all;
    const char *path;
    guint line;
    bool is_last_line;
    place_hints hints;
    GPtrArray *skipped; /* titles */

    const benchmark *benchmark; /* NULL in one that is skipped */
    bool is_imb;
    pair_run run; /* what is known of it. It has samples while a table is open. */
    table table;
} reader;

bool benchmark_text_recognises(const char *text)
{
    g_autofree char *plain = text_plain(text);
    return pattern_matches(ANY_TITLE, plain);
}

static void end_table(reader *r)
{
    if (r->run.samples && r->run.samples->len > 0)
        g_array_append_val(r->all->pair_runs, r->run);
    else if (r->run.samples)
        g_array_unref(r->run.samples);
    r->run.samples = NULL;
}

static void skip_benchmark(reader *r, const char *title)
{
    enum { MOST_NAMED = 8 };
    r->benchmark = NULL;
    if (r->skipped->len < MOST_NAMED && !g_ptr_array_find_with_equal_func(r->skipped, title, g_str_equal, NULL))
        g_ptr_array_add(r->skipped, g_strdup(title));
}

static void begin_benchmark(reader *r, const char *title)
{
    end_table(r);
    r->is_imb = g_ascii_toupper(*title) == 'B';
    for (size_t i = 0; i < G_N_ELEMENTS(benchmarks); i++)
        if (pattern_matches(benchmarks[i].title, title)) {
            r->benchmark = &benchmarks[i];
            r->run = (pair_run){.benchmark = benchmarks[i].name, .pattern = benchmarks[i].pattern, .pairs = 1};
            r->run.window = r->run.pattern == PAIRS_STREAM ? DEFAULT_WINDOW : 1;
            return;
        }
    skip_benchmark(r, title);
    if (!r->is_imb) /* one run of IMB has many benchmarks */
        place_hints_end_run(&r->hints);
}

static void read_count(const char *pattern, const char *line, int divisor, int *count)
{
    g_auto(GStrv) groups = pattern_groups(pattern, line);
    if (groups)
        *count = MAX(1, (int)strtol(groups[1], NULL, 10) / divisor);
}

static void read_parameters(reader *r, const char *line)
{
    read_count("\\[ *pairs: *(\\d{1,7}) *\\]", line, 1, &r->run.pairs);
    read_count("\\[ *window size: *(\\d{1,7}) *\\]", line, 1, &r->run.window);
    read_count("#processes *= *(\\d{1,7})\\b", line, 2, &r->run.pairs);
    read_count("\\( *(\\d{1,7}) groups of", line, 1, &r->run.pairs);
    if (pattern_matches("Buffer on (DEVICE|MANAGED)", line))
        skip_benchmark(r, "runs with buffers on a GPU");
}

static GPtrArray *split_words(const char *line)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = line; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        g_ptr_array_add(words, g_strndup(at, length));
        at += length;
    }
    return words;
}

static int find_column(const GPtrArray *names, const char *pattern)
{
    for (guint i = 0; i < names->len; i++)
        if (pattern_matches(pattern, names->pdata[i]))
            return (int)i;
    return -1;
}

static bool begin_table(reader *r, const char *header, GError **error)
{
    end_table(r);
    g_autoptr(GPtrArray) names = split_words(header);
    r->table = (table){.size_column = 0, .value_column = 1, .last_row = r->line}; /* OSU's mean comes first */
    if (r->is_imb) {
        r->table.size_column = find_column(names, "^#bytes");
        r->table.value_column = find_column(names, "^t(_avg)?\\[usec\\]");
        r->table.repeats_sizes = r->table.size_column > 0;
    } else if (pattern_matches(WINDOWS_HEADER, header)) { /* the largest window is the last */
        r->table.value_column = (int)names->len - 1;
        read_count("(\\d+)$", header, 1, &r->run.window);
    } else if (!pattern_matches(r->run.pattern == PAIRS_STREAM ? "MB/s" : "\\(us", header)) {
        r->table.value_column = -1;
    }
    if (r->table.size_column < 0 || r->table.value_column < 0)
        return bad_input(error, "'%.80s' is not a header of %s; is the title of this table missing?", header,
                         r->run.benchmark);
    if (!r->run.source) { /* further tables, for other datatypes, are of the same run */
        r->run.place = place_hints_judge(&r->hints, r->is_imb ? 1 : r->run.pairs);
        place_hints_end_run(&r->hints);
    }
    r->run.source = measurements_source(r->all, r->path, r->line);
    r->run.samples = g_array_new(false, false, sizeof(pair_sample));
    return true;
}

static bool add_sample(reader *r, int64_t bytes, double value, GError **error)
{
    GArray *samples = r->run.samples;
    int64_t before = samples->len ? g_array_index(samples, pair_sample, samples->len - 1).bytes : -1;
    if (bytes < before || (bytes == before && !r->table.repeats_sizes))
        return bad_input(
            error, "size %" G_GINT64_FORMAT " is out of order; were two runs written to this file at once?", bytes);
    pair_sample sample = {.bytes = bytes};
    if (r->run.pattern == PAIRS_PING_PONG)
        sample.seconds = value * MICROSECOND;
    else
        sample.bytes_per_second = value * MEGABYTE;
    if (value > 0 && bytes > before) /* a rate that is printed as 0.00 tells nothing */
        g_array_append_val(samples, sample);
    return true;
}

/* Warnings may stand between rows, and numbers of the job's own after them. So after a gap, and on a last line that may
 * be cut short, a row has to look like the table's first. */
static bool read_row(reader *r, const char *line, GError **error)
{
    table *t = &r->table;
    g_autoptr(GPtrArray) words = split_words(line);
    if ((int)words->len <= t->value_column || (int)words->len <= t->size_column)
        return true;
    const char *size = words->pdata[t->size_column];
    char *value = g_strdelimit(words->pdata[t->value_column], ",", '.');
    if (!pattern_matches("^\\d{1,12}$", size) || !pattern_matches("^\\d{1,12}(\\.\\d{1,12})?$", value))
        return true;
    bool has_decimals = strchr(value, '.') != NULL, follows_a_row = r->line == t->last_row + 1 && !r->is_last_line;
    if (t->columns == 0) {
        t->columns = words->len;
        t->has_decimals = has_decimals;
    }
    if (!follows_a_row && (words->len != t->columns || has_decimals != t->has_decimals))
        return true;
    t->last_row = r->line;
    return add_sample(r, g_ascii_strtoll(size, NULL, 10), g_ascii_strtod(value, NULL), error);
}

static bool is_header(const reader *r, const char *line)
{
    return r->is_imb ? pattern_matches(IMB_HEADER, line)
                     : pattern_matches(OSU_HEADER, line) || pattern_matches(WINDOWS_HEADER, line);
}

static bool read_line(reader *r, const char *tagged, GError **error)
{
    g_auto(GStrv) tag = pattern_groups(RANK_TAG, tagged);
    const char *line = tagged + (tag ? strlen(tag[0]) : 0);
    line += strspn(line, " ");
    g_auto(GStrv) title = pattern_groups(ANY_TITLE, line);
    if (title) {
        begin_benchmark(r, title[1]);
        return true;
    }
    if (r->benchmark && is_header(r, line))
        return begin_table(r, line, error);
    if (pattern_matches("^# *Message Rate Profile", line)) { /* the same figures again, in messages */
        end_table(r);
        r->benchmark = NULL;
    }
    if (r->run.samples && g_ascii_isdigit(*line))
        return read_row(r, line, error);
    if (r->benchmark && !r->run.samples)
        read_parameters(r, line);
    place_hints_read(&r->hints, line);
    return true;
}

static bool read_lines(reader *r, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (r->line = 1; lines[r->line - 1]; r->line++) {
        g_autofree char *line = text_plain(lines[r->line - 1]);
        r->is_last_line = !lines[r->line];
        if (strlen(line) <= LONGEST_LINE && !read_line(r, line, error)) {
            g_prefix_error(error, "%s:%u: ", r->path, r->line);
            return false;
        }
    }
    return true;
}

bool benchmark_text_read(measurements *all, const char *path, const char *text, GError **error)
{
    g_autoptr(GPtrArray) skipped = g_ptr_array_new_with_free_func(g_free);
    reader r = {.all = all, .path = path, .hints = place_hints_new(), .skipped = skipped};
    guint runs_before = all->pair_runs->len;
    bool is_read = read_lines(&r, text, error);
    end_table(&r);
    place_hints_clear(&r.hints);
    if (!is_read)
        return false;
    g_ptr_array_add(skipped, NULL);
    g_autofree char *others = g_strjoinv("; ", (char **)skipped->pdata);
    if (all->pair_runs->len == runs_before)
        return bad_input(error, "%s has no rows of osu_latency, osu_bw, osu_mbw_mr or IMB's PingPong%s%s", path,
                         *others ? ", only: " : "", others);
    if (*others)
        g_ptr_array_add(all->notes, g_strdup_printf("%s: skipped: %s", path, others));
    return true;
}
