/* This follows read_config in h5bench's commons/h5bench_util.c, and its write benchmarks. */
#include "workload/h5bench.h"

#include "support/json_fields.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { PARTICLE_BYTES = 32, MOST_DIMS = 3, MOST_FILE_BYTES = 1 << 20 };

/* The one benchmark whose ranks differ in size. */
#define UNEVEN_BENCHMARK "write_var_normal_dist"

typedef enum {
    WHOLE,  /* h5bench reads the digits, and nothing after them */
    SCALED, /* digits, and after a space K, M, G or T */
    TIME    /* digits, and after a space a unit */
} value_form;

typedef enum { DIM_1, DIM_2, DIM_3, NUM_DIMS, BLOCK_SIZE, BLOCK_COUNT, DEVIATION, TIMESTEPS, PAUSE, KEYS } key_id;

static const struct {
    const char *name;
    value_form form;
    double least, most, unsaid;
} keys[KEYS] = {
    [DIM_1] = {"DIM_1", SCALED, .least = 1, .most = INFINITY},
    [DIM_2] = {"DIM_2", SCALED, .least = 1, .most = INFINITY, .unsaid = 1},
    [DIM_3] = {"DIM_3", SCALED, .least = 1, .most = INFINITY, .unsaid = 1},
    [NUM_DIMS] = {"NUM_DIMS", WHOLE, .least = 1, .most = MOST_DIMS, .unsaid = 1},
    [BLOCK_SIZE] = {"BLOCK_SIZE", SCALED, .most = INFINITY},
    [BLOCK_COUNT] = {"BLOCK_CNT", SCALED, .most = INFINITY},
    [DEVIATION] = {"STDEV_DIM_1", WHOLE, .most = G_MAXINT},
    [TIMESTEPS] = {"TIMESTEPS", WHOLE, .least = 1, .most = G_MAXINT, .unsaid = 1},
    [PAUSE] = {"EMULATED_COMPUTE_TIME_PER_TIMESTEP", TIME, .most = INFINITY},
};

typedef struct {
    double values[KEYS];
    bool strided, stored;
    GString *unused; /* the names of other keys */
} settings;

/* What a count says to a reader: 64, 16K or "1024 Ks". */
static bool parse_count(const char *text, double *count)
{
    static const char multiples[] = "KMGT";
    int64_t number;
    if (!text_take_number(&text, G_MAXINT64, &number))
        return false;
    text += strspn(text, " ");
    const char *multiple = *text ? strchr(multiples, g_ascii_toupper(*text)) : NULL;
    *count = (double)number * (multiple ? pow(1024, (double)(multiple - multiples + 1)) : 1);
    return multiple || !*text;
}

static double h5bench_time_unit(const char *unit)
{
    if (g_str_equal(unit, "ms") || g_str_equal(unit, "MS"))
        return 1e-3;
    switch (g_ascii_tolower(*unit)) {
    case '\0':
    case 's':
        return 1;
    case 'm':
        return 60;
    case 'u':
        return 1e-6;
    default:
        return NAN; /* h5bench stops */
    }
}

/* What h5bench makes of a value that says `said`. */
static double h5bench_value(value_form form, const char *text, double said)
{
    double digits = (double)g_ascii_strtoull(text, NULL, 10);
    const char *unit = text + strcspn(text, " ");
    unit += strspn(unit, " ");
    if (form == TIME)
        return digits * h5bench_time_unit(unit);
    return form == SCALED && *unit ? said : digits;
}

static bool take_value(settings *read, key_id key, const char *text, GError **error)
{
    value_form form = keys[key].form;
    const char *advice = form == TIME     ? "give a whole number, a space, and s, ms, us or min"
                         : form == SCALED ? "give a whole number, such as 5 or 16 K"
                                          : "give a whole number with no unit";
    double said;
    if (!(form == TIME ? parse_duration(text, &said, NULL) : parse_count(text, &said)))
        return bad_input(error, "%s", advice);
    read->values[key] = said;
    if (read->stored)
        return true;
    double taken = h5bench_value(form, text, said);
    if (fabs(taken - said) > said * FLT_EPSILON)
        return bad_input(error, "h5bench takes this for %.0f%s; %s", taken, form == TIME ? " s" : "", advice);
    if (said < keys[key].least)
        return bad_input(error, "give at least %.0f", keys[key].least);
    return said <= keys[key].most || bad_input(error, "give at most %.0f", keys[key].most);
}

static bool take_setting(settings *read, const char *where, const char *name, const char *text, GError **error)
{
    if (g_ascii_strcasecmp(name, "FILE_PATTERN") == 0) {
        read->strided = g_ascii_strcasecmp(text, "STRIDED") == 0;
        return true;
    }
    key_id key = 0;
    while (key < KEYS && g_ascii_strcasecmp(name, keys[key].name) != 0)
        key++;
    if (key == KEYS) {
        g_string_append_printf(read->unused, " %s", name);
        return true;
    }
    /* The order counts: h5bench goes by the NUM_DIMS that it has seen so far. */
    int dimension = (int)key - DIM_1 + 1;
    if (key <= DIM_3 && dimension > read->values[NUM_DIMS]) {
        if (!g_str_equal(text, "1"))
            note("%s: %s=%s is ignored, as in h5bench, unless NUM_DIMS=%d or more comes before it", where, name, text,
                 dimension);
        return true;
    }
    /* Version 0.1.0 did not read every one of these keys. */
    if (take_value(read, key, text, read->stored ? NULL : error) || read->stored)
        return true;
    g_prefix_error(error, "%s: %s=%s: ", where, name, text);
    return false;
}

static bool read_lines(const char *path, const char *text, settings *read, GError **error)
{
    g_auto(GStrv) lines = text_split_lines(text);
    for (int line = 0; lines[line]; line++) {
        g_autofree char *where = g_strdup_printf("%s:%d", path, line + 1), *plain = text_plain(lines[line]);
        g_auto(GStrv) parts = g_strsplit(plain, "=", 2);
        if (parts[0] && !parts[1])
            return bad_input(error, "%s: write KEY=VALUE, or start a comment with #", where);
        if (parts[0] && !take_setting(read, where, g_strstrip(parts[0]), g_strstrip(parts[1]), error))
            return false;
    }
    return true;
}

static const char *name_of(const json_t *benchmark) { return text_at(benchmark, "benchmark"); }

/* The first that writes, or else the first with DIM_1. A file may also be one benchmark, or only its keys. */
static json_t *choose_benchmark(const char *path, json_t *root)
{
    json_t *benchmarks = json_object_get(root, "benchmarks"), *chosen = NULL, *each;
    size_t i, number = 0;
    json_array_foreach (benchmarks, i, each) {
        bool has_size = json_object_get(json_object_get(each, "configuration"), keys[DIM_1].name);
        bool first_to_write = g_str_has_prefix(name_of(each), "write") && !g_str_has_prefix(name_of(chosen), "write");
        if (has_size && (!chosen || first_to_write)) {
            chosen = each;
            number = i + 1;
        }
    }
    if (chosen && json_array_size(benchmarks) > 1)
        note("%s has several benchmarks; number %zu is used", path, number);
    return chosen ? chosen : root;
}

static bool read_json(const char *path, const char *text, settings *read, GError **error)
{
    json_error_t problem;
    json_auto_t *root = json_loads(text, 0, &problem);
    if (!root)
        return bad_input(error, "%s:%d: %s", path, problem.line, problem.text);
    json_t *benchmark = choose_benchmark(path, root), *value;
    json_t *configuration = json_object_get(benchmark, "configuration");
    if (!configuration)
        configuration = benchmark;
    bool uneven = g_str_equal(name_of(benchmark), UNEVEN_BENCHMARK);
    read->values[DEVIATION] = uneven ? 1 : 0;
    const char *name;
    json_object_foreach (configuration, name, value) {
        g_autofree char *written =
            json_is_string(value) ? g_strdup(json_string_value(value)) : json_dumps(value, JSON_ENCODE_ANY);
        g_autofree char *plain = text_plain(g_strdelimit(written, "#", '\0'));
        if (!take_setting(read, path, name, plain, error))
            return false;
    }
    if (*name_of(benchmark) && !uneven && read->values[DEVIATION] > 0)
        note("%s: STDEV_DIM_1 is used, though h5bench uses it only in the benchmark " UNEVEN_BENCHMARK, path);
    return true;
}

static bool count_particles(const char *path, const settings *read, double *particles, GError **error)
{
    const double *values = read->values;
    *particles = values[DIM_1] * values[DIM_2] * values[DIM_3];
    if (read->strided)
        *particles = values[BLOCK_SIZE] * values[BLOCK_COUNT];
    if (read->stored && *particles * PARTICLE_BYTES <= (double)MOST_RANK_BYTES)
        return true;
    if (values[DIM_1] == 0)
        return bad_input(error, "%s: give DIM_1, the particles of a rank", path);
    if (*particles == 0)
        return bad_input(error, "%s: FILE_PATTERN=STRIDED needs BLOCK_SIZE and BLOCK_CNT of 1 or more", path);
    return *particles * PARTICLE_BYTES <= (double)MOST_RANK_BYTES ||
           bad_input(error, "%s: a rank's particles take more than the limit of 4 TiB", path);
}

bool h5bench_read(const char *path, bool stored, workload *load, int64_t *mean, GError **error)
{
    g_autofree char *text = text_read_lines(path, MOST_FILE_BYTES, error);
    if (!text)
        return false;
    g_autoptr(GString) unused = g_string_new(NULL);
    settings read = {.stored = stored, .unused = unused};
    for (key_id key = 0; key < KEYS; key++)
        read.values[key] = keys[key].unsaid;
    bool is_json = text[strspn(text, " \t\n")] == '{';
    double particles;
    bool is_read = is_json ? read_json(path, text, &read, error) : read_lines(path, text, &read, error);
    if (!is_read || !count_particles(path, &read, &particles, error))
        return false;
    if (unused->len)
        note("%s: keys that are unused, as no file I/O is simulated:%s", path, unused->str);
    *mean = (int64_t)particles * PARTICLE_BYTES;
    load->law = read.values[DEVIATION] > 0 ? NORMAL : CONSTANT;
    load->spread = read.values[DEVIATION] * PARTICLE_BYTES;
    load->grain = PARTICLE_BYTES;
    load->timesteps = (int)read.values[TIMESTEPS];
    load->pause = read.values[PAUSE];
    return true;
}
