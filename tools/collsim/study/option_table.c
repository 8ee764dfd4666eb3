/* The one list of a study's options, from which they are parsed, freed, stored and repeated. */
#include "study/options.h"

#include "support/whole_option.h"

typedef enum {
    DECIDES = 1,        /* results depend on it */
    ADDED_ELSEWHERE = 2 /* by the placement, or by one command alone */
} option_trait;

typedef struct {
    const char *name;
    size_t offset;
    GOptionArg kind;
    unsigned traits;
    const char *value, *help;
} option;

#define OPTION(name, kind, field, ...) {name, offsetof(study_options, field), G_OPTION_ARG_##kind, __VA_ARGS__}
#define ELSEWHERE DECIDES | ADDED_ELSEWHERE, NULL, NULL

static const option table[] = {
    OPTION("platform", FILENAME, platform, DECIDES, "FILE", "The machine, as a SimGrid platform"),
    OPTION("hostfile", FILENAME, placement.hostfile, ELSEWHERE),
    OPTION("per-host", INT, placement.per_host, ELSEWHERE),
    OPTION("map-by", STRING, placement.map_by, ELSEWHERE),
    OPTION("oversubscribe", NONE, placement.oversubscribe, ELSEWHERE),
    OPTION("np", STRING, ranks, DECIDES, "LIST", "Rank counts, such as 16,64 or 4..256"),
    OPTION("collective", STRING, collective, DECIDES, "NAME", "Such as allreduce; `collsim list` shows them"),
    OPTION("sizes", STRING, sizes, DECIDES, "LIST", "Bytes a rank, or their mean, such as 8,4KiB or 8..4MiB"),
    OPTION("distribution", STRING, distribution, DECIDES, "LAW",
           "constant (default), normal:SD, lognormal:SIGMA or spike:RANKS"),
    OPTION("sizes-file", FILENAME, sizes_file, DECIDES, "FILE", "One size for each rank"),
    OPTION("shared-bytes", STRING, shared_bytes, DECIDES, "SIZE", "The part that all blobs have in common"),
    OPTION("workload", FILENAME, workload, DECIDES, "FILE", "Sizes and repeats from an h5bench configuration"),
    OPTION("arrival", FILENAME, arrival, DECIDES, "LAW|FILE",
           "When ranks enter: uniform:50us, normal:SD, exponential:MEAN, late-rank:TIME[@RANK], late-host:TIME[@HOST]"),
    OPTION("draws", STRING, draws, DECIDES, "N", "Random patterns of --arrival to rank over (default 8)"),
    OPTION("seed", INT64, placement.seed, ELSEWHERE),
    OPTION("op", STRING, op, DECIDES, "NAME", "sum (default), prod, max, min, band, bor, bxor or noncommutative"),
    OPTION("type", STRING, type, DECIDES, "NAME", "double (the default of reductions), float, int, long or byte"),
    OPTION("root", INT, root, DECIDES, "RANK", "The root (default 0)"),
    OPTION("in-place", NONE, in_place, DECIDES, NULL, "Call with MPI_IN_PLACE"),
    OPTION("reduce-rate", STRING, reduce_rate, DECIDES, "RATE", "The rate of arithmetic, such as 10GBps"),
    OPTION("model", STRING, model, DECIDES, "NAME", "default, or stock for smpirun's own times"),
    OPTION("plugin", FILENAME_ARRAY, plugins, DECIDES, "FILE.c", "Your own algorithm; may be repeated"),
    OPTION("algorithms", STRING, algorithms, ELSEWHERE),
    OPTION("exhaustive", NONE, exhaustive, ELSEWHERE),
    OPTION("jobs", INT, jobs, 0, "N", "Simulations at a time (default: one a core)"),
    OPTION("timeout", STRING, timeout, 0, "TIME",
           "Wall time for one simulation (default 60s), or a launcher's silence (120s)"),
    OPTION("memory", STRING, memory, 0, "SIZE", "For all simulations (default: half of what there is)"),
    OPTION("verbose", NONE, verbose, 0, NULL, "Show SimGrid's own words when a simulation dies"),
    {0}};

static void *field_of(const study_options *o, const option *each) { return (char *)o + each->offset; }

static bool is_text(const option *each)
{
    return each->kind == G_OPTION_ARG_STRING || each->kind == G_OPTION_ARG_FILENAME;
}

static GOptionEntry entry_for(study_options *o, const option *each)
{
    if (each->kind == G_OPTION_ARG_INT)
        return whole_option(each->name, field_of(o, each), each->help, each->value);
    return (GOptionEntry){each->name, 0, 0, each->kind, field_of(o, each), each->help, each->value};
}

void study_options_add(GOptionContext *context, study_options *o)
{
    GOptionEntry entries[G_N_ELEMENTS(table)] = {0}, *next = entries;
    for (const option *each = table; each->name; each++)
        if (!(each->traits & ADDED_ELSEWHERE))
            *next++ = entry_for(o, each);
    o->jobs = (int)MIN(g_get_num_processors(), MOST_JOBS);
    g_option_context_add_main_entries(context, entries, NULL);
    placement_add_options(context, &o->placement);
}

void study_options_clear(study_options *o)
{
    for (const option *each = table; each->name; each++)
        if (is_text(each))
            g_clear_pointer((char **)field_of(o, each), g_free);
    g_clear_pointer(&o->plugins, g_strfreev);
}

/* NULL if it was not given, decides nothing, or is the list of plug-ins. */
static char *deciding_value(const study_options *o, const option *each)
{
    const void *field = field_of(o, each);
    if (!(each->traits & DECIDES) || each->kind == G_OPTION_ARG_FILENAME_ARRAY)
        return NULL;
    if (is_text(each))
        return g_strdup(*(char *const *)field);
    if (each->kind == G_OPTION_ARG_INT64)
        return g_strdup_printf("%" G_GINT64_FORMAT, *(const gint64 *)field);
    return *(const int *)field ? g_strdup_printf("%d", *(const int *)field) : NULL;
}

json_t *study_options_to_json(const study_options *o)
{
    json_t *given = json_object();
    for (const option *each = table; each->name; each++) {
        g_autofree char *value = deciding_value(o, each);
        if (!value)
            continue;
        g_autofree char *valid = g_utf8_make_valid(value, -1);
        json_object_set_new(given, each->name,
                            is_text(each)                     ? json_string(valid)
                            : each->kind == G_OPTION_ARG_NONE ? json_true()
                                                              : json_integer(g_ascii_strtoll(value, NULL, 10)));
    }
    return given;
}

GStrv study_options_arguments(const study_options *o)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const option *each = table; each->name; each++) {
        g_autofree char *value = deciding_value(o, each), *name = g_strconcat("--", each->name, NULL);
        if (value)
            g_strv_builder_add(words, name);
        if (value && each->kind != G_OPTION_ARG_NONE)
            g_strv_builder_add(words, value);
    }
    for (char **path = o->plugins; path && *path; path++)
        g_strv_builder_add_many(words, "--plugin", *path, NULL);
    return g_strv_builder_end(words);
}

static bool names_a_file(const study_options *o, const option *each)
{
    if (field_of(o, each) == &o->arrival)
        return arrival_is_file(o->arrival);
    return (each->kind == G_OPTION_ARG_FILENAME || each->kind == G_OPTION_ARG_FILENAME_ARRAY) &&
           *(void **)field_of(o, each);
}

GStrv study_options_files(const study_options *o)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const option *each = table; each->name; each++)
        if (names_a_file(o, each))
            g_strv_builder_add(names, each->name);
    return g_strv_builder_end(names);
}
