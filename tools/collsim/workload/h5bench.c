/* h5bench's configurations: KEY=VALUE lines, or JSON with the same keys in a benchmark's "configuration". */
#include "workload/workload.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#include <string.h>

enum { PARTICLE_BYTES = 32, MOST_FILE_BYTES = 1 << 20 };
enum { DIM_1, DIM_2, DIM_3, STDEV, TIMESTEPS, PAUSE, KEYS };

static const char *const keys[KEYS] = {"DIM_1",       "DIM_2",     "DIM_3",
                                       "STDEV_DIM_1", "TIMESTEPS", "EMULATED_COMPUTE_TIME_PER_TIMESTEP"};

typedef struct {
    double values[KEYS];
    GString *unused;
} settings;

static bool parse_count(const char *text, double *count)
{
    static const char multiples[] = "KMG";
    int64_t number;
    if (!text_take_number(&text, G_MAXINT, &number))
        return false;
    text += strspn(text, " ");
    const char *multiple = *text ? strchr(multiples, g_ascii_toupper(*text)) : NULL;
    *count = (double)(number << (multiple ? 10 * (multiple - multiples + 1) : 0));
    return !text[multiple != NULL];
}

static bool take_setting(settings *read, const char *where, const char *key, const char *value, GError **error)
{
    for (int i = 0; i < KEYS; i++) {
        if (g_ascii_strcasecmp(key, keys[i]) != 0)
            continue;
        if (i == PAUSE)
            return parse_duration(value, &read->values[i], NULL) ||
                   bad_input(error, "%s: %s=%s: give a time, such as 1 s", where, key, value);
        return (parse_count(value, &read->values[i]) &&
                (i != TIMESTEPS || (read->values[i] >= 1 && read->values[i] <= G_MAXINT))) ||
               bad_input(error, "%s: %s=%s: give a whole number from %d, such as 5 or 16 K", where, key, value,
                         i == TIMESTEPS);
    }
    g_string_append_printf(read->unused, " %s", key);
    return true;
}

static bool read_lines(const char *path, const char *text, settings *read, GError **error)
{
    g_auto(GStrv) lines = workload_lines(text);
    for (int line = 0; lines[line]; line++) {
        g_autofree char *where = g_strdup_printf("%s:%d", path, line + 1);
        g_auto(GStrv) parts = g_strsplit(lines[line], "=", 2);
        if (parts[0] && !parts[1])
            return bad_input(error, "%s: write KEY=VALUE, or start a comment with #", where);
        if (parts[0] && !take_setting(read, where, g_strstrip(parts[0]), g_strstrip(parts[1]), error))
            return false;
    }
    return true;
}

static bool read_json(const char *path, const char *text, settings *read, GError **error)
{
    json_error_t problem;
    json_auto_t *root = json_loads(text, 0, &problem);
    if (!root)
        return bad_input(error, "%s:%d: %s", path, problem.line, problem.text);
    json_t *benchmarks = json_object_get(root, "benchmarks"), *chosen = json_object_get(root, "configuration"), *value;
    for (size_t i = 0; i < json_array_size(benchmarks) && !json_object_get(chosen, keys[DIM_1]); i++)
        chosen = json_object_get(json_array_get(benchmarks, i), "configuration");
    if (json_array_size(benchmarks) > 1)
        note("%s has several benchmarks; the first with DIM_1 is used", path);
    chosen = chosen ? chosen : root;
    const char *key;
    json_object_foreach (chosen, key, value) {
        g_autofree char *written =
            json_is_string(value) ? text_plain(json_string_value(value)) : json_dumps(value, JSON_ENCODE_ANY);
        if (!take_setting(read, path, key, written, error))
            return false;
    }
    return true;
}

bool h5bench_read(const char *path, workload *load, int64_t *mean, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, MOST_FILE_BYTES, error), unused = g_string_new(NULL);
    if (!text)
        return false;
    const char *start = text->str + (g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0);
    settings read = {{[DIM_1] = -1, [DIM_2] = 1, [DIM_3] = 1, [TIMESTEPS] = 1}, unused};
    if (!(start[strspn(start, " \t\r\n")] == '{' ? read_json : read_lines)(path, start, &read, error))
        return false;
    double bytes = read.values[DIM_1] * read.values[DIM_2] * read.values[DIM_3] * PARTICLE_BYTES;
    if (read.values[DIM_1] < 0 || bytes > 0x1p42)
        return bad_input(error, "%s: give DIM_1, the particles of a rank, for at most 4 TiB", path);
    if (unused->len)
        note("%s: keys that are unused, as no file I/O is simulated:%s", path, unused->str);
    *mean = (int64_t)bytes;
    load->law = read.values[STDEV] > 0 ? NORMAL : CONSTANT;
    load->spread = read.values[STDEV] * PARTICLE_BYTES;
    load->grain = PARTICLE_BYTES;
    load->timesteps = (int)read.values[TIMESTEPS];
    load->pause = read.values[PAUSE];
    return true;
}
