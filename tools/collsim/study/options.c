#include "study/options.h"

#include "collectives/aggregate/aggregate.h"
#include "collectives/allreduce/allreduce.h"
#include "collectives/catalog.h"
#include "platform/check/load.h"
#include "plugin/compile.h"
#include "study/candidates.h"
#include "support/problem.h"
#include "support/units.h"
#include "workload/workload.h"

#include <unistd.h>

enum { DEFAULT_TIMEOUT_S = 60, MOST_POINTS = 10000 };

static bool blame(const char *option, GError **error)
{
    g_prefix_error(error, "%s: ", option);
    return false;
}

bool parse_collective(const char *name, const collective **which, GError **error)
{
    return (*which = catalog_find(name)) ||
           bad_input(error, "--collective %s: give allreduce, gather, gatherv or aggregate", name);
}

static bool parse_variant(const study_options *o, variant *v, GError **error)
{
    *v = (variant){
        .type = element_types, .op = reductions, .root = o->root, .in_place = o->in_place, .seed = o->placement.seed};
    if (!parse_collective(o->collective, &v->collective, error))
        return false;
    bool reduces = v->collective == &allreduce_collective;
    if (!reduces && (o->op || o->reduce_rate))
        return bad_input(error, "--op and --reduce-rate apply only to allreduce; leave them out");
    if (reduces && o->root != 0)
        return bad_input(error, "allreduce has no root; leave out --root");
    if (o->in_place && v->collective->in_place == NEVER_IN_PLACE)
        return bad_input(error, "%s has no MPI_IN_PLACE; leave out --in-place", v->collective->name);
    while (v->op->name && g_ascii_strcasecmp(v->op->name, o->op ? o->op : "sum") != 0)
        v->op++;
    if (!v->op->name)
        return bad_input(error, "--op %s: give sum, prod, max, min, band, bor, bxor or noncommutative", o->op);
    const char *type = o->type ? o->type : !reduces ? "byte" : v->op->needs_integers ? "long" : "double";
    while (v->type->name && g_ascii_strcasecmp(v->type->name, type) != 0)
        v->type++;
    if (!v->type->name)
        return bad_input(error, "--type %s: give double, float, int, long or byte", type);
    if (reduces && (v->op->needs_integers ? v->type->floating : v->type->size == 1 && v->op->commutative))
        return bad_input(error, "MPI does not define --op %s on --type %s; choose another pair", v->op->name, type);
    return !o->reduce_rate || parse_bandwidth(o->reduce_rate, &v->reduce_rate, error) || blame("--reduce-rate", error);
}

static bool parse_points(const study_options *o, study *s, GError **error)
{
    if (o->ranks && !(s->ranks = parse_count_list(o->ranks, error)))
        return blame("--np", error);
    if (o->sizes && !(s->sizes = parse_size_list(o->sizes, error)))
        return blame("--sizes", error);
    workload_options given = {o->distribution, o->sizes_file, o->shared_bytes, o->workload, o->stored_ranks};
    workload_call call = {s->variant.collective, s->variant.type->size, s->variant.seed};
    if (!workload_read(&given, &call, &s->variant.load, &s->ranks, &s->sizes, error))
        return false;
    if ((int64_t)s->ranks->len * s->sizes->len > MOST_POINTS)
        return bad_input(error, "--np and --sizes make more than %d points; give fewer", MOST_POINTS);
    const element_type *type = s->variant.type;
    for (guint i = 0; i < s->sizes->len; i++) {
        int64_t bytes = g_array_index(s->sizes, int64_t, i);
        if (bytes % type->size != 0)
            return bad_input(error,
                             "--sizes: %" G_GINT64_FORMAT " B is no whole number of %ss of %d B; change it or --type",
                             bytes, type->name, type->size);
        for (guint j = 0; j < s->ranks->len && variant_is_uneven(&s->variant); j++)
            if (!workload_check(&s->variant.load, &call, (int)g_array_index(s->ranks, int64_t, j), bytes, error))
                return false;
        if (bytes / type->size > G_MAXINT && s->variant.collective != &aggregate_collective)
            return bad_input(error,
                             "--sizes: %" G_GINT64_FORMAT " B is more %ss than MPI can count; change it or --type",
                             bytes, type->name);
    }
    return true;
}

static int64_t machine_memory(void)
{
    int64_t bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    g_autofree char *text = NULL;
    int64_t container =
        g_file_get_contents("/sys/fs/cgroup/memory.max", &text, NULL, NULL) ? g_ascii_strtoll(text, NULL, 10) : 0;
    return container > 0 ? MIN(bytes, container) : bytes;
}

static bool parse_limits(const study_options *o, study *s, GError **error)
{
    s->jobs = o->jobs;
    s->verbose = o->verbose;
    s->timeout = DEFAULT_TIMEOUT_S;
    s->memory = machine_memory() / 2;
    if (o->jobs < 1 || o->jobs > MOST_JOBS)
        return bad_input(error, "--jobs %d: give 1 to %d", o->jobs, MOST_JOBS);
    if (o->timeout && !parse_duration(o->timeout, &s->timeout, error))
        return blame("--timeout", error);
    return !o->memory || parse_size(o->memory, &s->memory, error) || blame("--memory", error);
}

static bool check_ranks(const study *s, GError **error)
{
    for (guint i = 0; i < s->ranks->len; i++) {
        int ranks = (int)g_array_index(s->ranks, int64_t, i);
        int64_t needed = variant_memory(&s->variant, ranks, 0, false);
        g_autofree char *amount = g_format_size_full(needed, G_FORMAT_SIZE_IEC_UNITS);
        if (s->variant.root < 0 || s->variant.root >= ranks)
            return bad_input(error, "--root %d: with --np %d, give 0 to %d", s->variant.root, ranks, ranks - 1);
        g_autoptr(placement) placed = placement_new(s->machine, &s->placement, ranks, error);
        if (!placed)
            return false;
        if (needed > s->memory)
            return bad_input(error, "simulating %d ranks needs about %s; give fewer or more --memory", ranks, amount);
    }
    return true;
}

static GStrv split_names(const char *list)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(GStrv) items = g_strsplit_set(list, ", ", -1);
    for (char **item = items; *item; item++)
        if (**item)
            g_strv_builder_add(names, *item);
    return g_strv_builder_end(names);
}

bool study_from_options(const study_options *o, study *s, GError **error)
{
    const char *missing = !o->platform                                  ? "--platform FILE"
                          : !o->ranks && !o->sizes_file                 ? "--np LIST"
                          : !o->collective                              ? "--collective NAME"
                          : !o->sizes && !o->sizes_file && !o->workload ? "--sizes LIST"
                                                                        : NULL;
    if (missing)
        return bad_input(error, "%s is missing; see `%s --help`", missing, g_get_prgname());
    s->placement = o->placement;
    s->placement.hostfile = g_strdup(o->placement.hostfile);
    s->placement.map_by = g_strdup(o->placement.map_by);
    s->exhaustive = o->exhaustive;
    s->algorithms = o->algorithms ? split_names(o->algorithms) : NULL;
    if (s->algorithms && !s->algorithms[0])
        return bad_input(error, "no algorithm is named; `collsim list` shows them");
    return parse_variant(o, &s->variant, error) && parse_points(o, s, error) && parse_limits(o, s, error) &&
           (s->plugins = plugins_compile(o->plugins, s->variant.collective, error)) && candidates_check(s, error) &&
           (s->machine = machine_load(o->platform, error)) && check_ranks(s, error);
}
