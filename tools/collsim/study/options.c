#include "study/options.h"

#include "backend/machine.h"
#include "backend/simulator.h"
#include "collectives/facts.h"
#include "platform/derive/costs.h"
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
    *which = catalog_find(name);
    g_autofree char *offered = offered_collectives();
    return facts_of(*which) || bad_input(error, "--collective %s: give %s", name, offered);
}

static bool parse_elements(const study_options *o, variant *v, GError **error)
{
    bool reduces = v->collective->has_operator;
    v->op = reductions;
    while (v->op->name && g_ascii_strcasecmp(v->op->name, o->op ? o->op : "sum") != 0)
        v->op++;
    if (!v->op->name)
        return bad_input(error, "--op %s: give sum, prod, max, min, band, bor, bxor or noncommutative", o->op);
    const char *usual_type = !reduces ? "byte" : v->op->needs_integers ? "long" : "double";
    const char *type = o->type ? o->type : usual_type;
    v->type = element_types;
    while (v->type->name && g_ascii_strcasecmp(v->type->name, type) != 0)
        v->type++;
    if (!v->type->name)
        return bad_input(error, "--type %s: give double, float, int, long or byte", type);
    if (reduces && (v->op->needs_integers ? v->type->floating : v->type->size == 1 && v->op->commutative))
        return bad_input(error, "MPI does not define --op %s on --type %s; choose another pair", v->op->name, type);
    return true;
}

static bool parse_variant(const study_options *o, variant *v, GError **error)
{
    *v = (variant){.root = o->root, .in_place = o->in_place, .seed = o->placement.seed};
    if (!parse_collective(o->collective, &v->collective, error))
        return false;
    const collective *which = v->collective;
    if (!which->has_operator && (o->op || o->reduce_rate))
        return bad_input(error, "%s has no operator; leave out --op and --reduce-rate", which->name);
    if (!which->has_root && o->root != 0)
        return bad_input(error, "%s has no root; leave out --root", which->name);
    if (o->in_place && which->in_place == NEVER_IN_PLACE)
        return bad_input(error, "%s has no MPI_IN_PLACE; leave out --in-place", which->name);
    return parse_elements(o, v, error);
}

static bool check_size(const variant *v, int64_t bytes, GError **error)
{
    const element_type *type = v->type;
    if (v->collective->counts == NO_DATA && bytes != 0)
        return bad_input(error, "%s moves no data; leave out --sizes", v->collective->name);
    if (bytes % type->size != 0)
        return bad_input(error,
                         "--sizes: %" G_GINT64_FORMAT " B is no whole number of %ss of %d B; change it or --type",
                         bytes, type->name, type->size);
    return true;
}

static bool parse_points(const study_options *o, study *s, GError **error)
{
    if (o->ranks && !(s->ranks = parse_count_list(o->ranks, error)))
        return blame("--np", error);
    const char *sizes = !o->sizes && s->variant.collective->counts == NO_DATA ? "0" : o->sizes;
    if (sizes && !(s->sizes = parse_size_list(sizes, error)))
        return blame("--sizes", error);
    workload_options given = {o->distribution, o->sizes_file, o->shared_bytes, o->workload, o->stored_ranks};
    workload_call call = {s->variant.collective, s->variant.type->size, s->variant.seed};
    if (!workload_read(&given, &call, &s->variant.load, &s->ranks, &s->sizes, error))
        return false;
    if ((int64_t)s->ranks->len * s->sizes->len > MOST_POINTS)
        return bad_input(error, "--np and --sizes make more than %d points; give fewer", MOST_POINTS);
    for (guint i = 0; i < s->sizes->len; i++) {
        int64_t bytes = g_array_index(s->sizes, int64_t, i);
        if (!check_size(&s->variant, bytes, error))
            return false;
        for (guint j = 0; j < s->ranks->len && collective_is_uneven(call.collective); j++)
            if (!workload_check(&s->variant.load, &call, (int)g_array_index(s->ranks, int64_t, j), bytes, error))
                return false;
        if (call.collective->call_mpi && bytes / call.element_bytes > G_MAXINT)
            return bad_input(error,
                             "--sizes: %" G_GINT64_FORMAT " B is more %ss than MPI can count; change it or --type",
                             bytes, s->variant.type->name);
    }
    return true;
}

static bool read_machine(const study_options *o, study *s, GError **error)
{
    machine_model model;
    double reduce_rate = 0;
    if (o->reduce_rate && !parse_bandwidth(o->reduce_rate, &reduce_rate, error))
        return blame("--reduce-rate", error);
    if (!parse_model(o->model, &model, error) || !(s->machine = machine_load_for(o->platform, model, error)))
        return false;
    s->costs = machine_costs_new(s->machine, model, reduce_rate);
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
        int64_t needed = simulator_base_memory(ranks);
        g_autofree char *amount = g_format_size_full(needed, G_FORMAT_SIZE_IEC_UNITS);
        if (s->variant.root < 0 || s->variant.root >= ranks)
            return bad_input(error, "--root %d: with --np %d, give 0 to %d", s->variant.root, ranks, ranks - 1);
        g_autoptr(placement) placed = placement_new(s->machine, &s->placement, ranks, error);
        if (!placed || !arrival_check(&s->arrival, s->machine, placed, error))
            return false;
        if (needed > s->memory)
            return bad_input(error, "simulating %d ranks needs about %s; give fewer or more --memory", ranks, amount);
    }
    return true;
}

static bool check_job(const real_job *job, const study *s, GError **error)
{
    if (!job)
        return true;
    int available = (int)g_strv_length(job->hosts);
    for (guint i = 0; i < s->ranks->len; i++)
        if (g_array_index(s->ranks, int64_t, i) > available)
            return bad_input(error, "the study needs %d ranks, and %s starts %d; give it more, or lower --np",
                             (int)g_array_index(s->ranks, int64_t, i), job->launcher[0], available);
    return true;
}

/* A race says nothing during a candidate's turn, and a launcher that stays silent is taken to hang. */
static bool check_turn(const study *s, GError **error)
{
    enum { LONGEST_TURN_S = 10 };
    if (s->on_machine && s->arrival.draws * s->arrival.seconds > LONGEST_TURN_S)
        return bad_input(error,
                         "--arrival: on a real machine, its time for all draws together may be %d s; "
                         "give less, or fewer --draws",
                         LONGEST_TURN_S);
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

static const char *missing_option(const study_options *o)
{
    if (!o->platform && !o->on_machine)
        return "--platform FILE";
    if (!o->ranks && !o->sizes_file && !o->on_machine)
        return "--np LIST";
    if (!o->collective)
        return "--collective NAME";
    const collective *which = catalog_find(o->collective);
    bool has_sizes = o->sizes || o->sizes_file || o->workload || (which && which->counts == NO_DATA);
    return has_sizes ? NULL : "--sizes LIST";
}

bool study_options_are_complete(const study_options *o, GError **error)
{
    const char *missing = missing_option(o);
    return !missing || bad_input(error, "%s is missing; see `%s --help`", missing, g_get_prgname());
}

static bool read_all_but_machine(const study_options *o, study *s, GError **error)
{
    s->placement = o->placement;
    s->placement.hostfile = g_strdup(o->placement.hostfile);
    s->placement.map_by = g_strdup(o->placement.map_by);
    s->exhaustive = o->exhaustive;
    s->on_machine = o->on_machine;
    s->open_backend = o->on_machine ? machine_open : simulator_open;
    const char *mpi = o->job ? o->job->mpi : o->on_machine ? NULL : "smpi";
    s->algorithms = o->algorithms ? split_names(o->algorithms) : NULL;
    if (s->algorithms && !s->algorithms[0])
        return bad_input(error, "no algorithm is named; `collsim list` shows them");
    return parse_variant(o, &s->variant, error) && parse_points(o, s, error) && parse_limits(o, s, error) &&
           arrival_parse(o->arrival, o->draws, &s->arrival, error) && check_turn(s, error) &&
           check_job(o->job, s, error) &&
           (s->plugins = plugins_compile(o->plugins, s->variant.collective, mpi, error)) && candidates_check(s, error);
}

bool study_options_check(const study_options *o, GError **error)
{
    g_auto(study) s = {0};
    return read_all_but_machine(o, &s, error);
}

bool study_from_options(const study_options *o, study *s, GError **error)
{
    return study_options_are_complete(o, error) && read_all_but_machine(o, s, error) && read_machine(o, s, error) &&
           check_ranks(s, error);
}
