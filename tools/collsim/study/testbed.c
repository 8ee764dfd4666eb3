#include "study/testbed.h"

#include "model/bound.h"
#include "platform/derive/topology.h"
#include "runner/ranks.h"
#include "support/memfile.h"
#include "support/problem.h"

enum { BYTES_A_MESSAGE = 500 };

static bool lay_out(testbed *bed, GError **error)
{
    const machine *m = bed->study->machine;
    g_autofree int *ranks_on_host = placement_count_ranks(bed->placement, m);
    g_autofree char *text = machine_topology(m, bed->costs, ranks_on_host, error);
    if (!text)
        return false;
    int ranks = bed->placement->ranks;
    g_autofree uint64_t *hosts = g_new(uint64_t, ranks);
    for (int rank = 0; rank < ranks; rank++)
        hosts[rank] = text_key(machine_host_name(m, bed->placement->host_of_rank[rank]));
    reason why;
    topology *tree = topology_from_text(text, &why);
    bed->layout = tree ? layout_new(tree, hosts, ranks, &why) : NULL;
    topology_free(tree);
    return bed->layout || failure(error, "%s: %s", machine_path(m), why.text);
}

static void preload(void *net) { fabric_preload(net); }

static void note_setup(json_t *outcome, void *user)
{
    testbed *bed = user;
    bed->setup_s = json_number_value(json_object_get(outcome, "time_s"));
    bed->setup_known = true;
}

static bool set_up(testbed *bed, int ranks, GError **error)
{
    const study *s = bed->study;
    bed->costs = machine_costs_new(s->machine, MODEL_STOCK, s->variant.reduce_rate);
    if (!(bed->placement = placement_new(s->machine, &s->placement, ranks, error)) || !lay_out(bed, error))
        return false;
    g_autofree char *hosts = placement_hostfile(bed->placement, s->machine);
    if (!(bed->platform_file = memfile_new(machine_xml(s->machine), error)) ||
        !(bed->hostfile = memfile_new(hosts, error)))
        return false;
    bed->options = machine_simgrid_options(s->machine);
    bed->fabric = fabric_new(s->machine, bed->placement, bed->layout, bed->costs);
    station_plan plan = {bed->platform_file,     bed->hostfile,         bed->options,          bed->layout,
                         .plugins = s->plugins,  .verbose = s->verbose, .timeout = s->timeout, .when_loaded = preload,
                         .context = bed->fabric, .costs = bed->costs};
    bed->pool = pool_new(&plan, s->jobs, s->memory);
    job setup = testbed_job(bed, 0, LIBCOLL_SETUP);
    pool_submit(bed->pool, &setup, G_MAXINT64, note_setup, bed);
    return true;
}

testbed *testbed_new(const study *s, int ranks, GError **error)
{
    g_autoptr(testbed) bed = g_new0(testbed, 1);
    bed->study = s;
    return set_up(bed, ranks, error) ? g_steal_pointer(&bed) : NULL;
}

void testbed_free(testbed *bed)
{
    g_clear_pointer(&bed->pool, pool_free);
    g_clear_pointer(&bed->fabric, fabric_free);
    g_clear_pointer(&bed->placement, placement_free);
    g_clear_pointer(&bed->platform_file, memfile_free);
    g_clear_pointer(&bed->hostfile, memfile_free);
    g_strfreev(bed->options);
    g_free(bed->costs);
    layout_free(bed->layout);
    g_free(bed);
}

static double lower_bound(const job *j, const schedule *steps)
{
    const testbed *bed = j->context;
    return steps ? bound_of_schedule(bed->fabric, steps) : bound_of_messages(bed->fabric, j->message_limit);
}

job testbed_job(const testbed *bed, int64_t bytes, const char *name)
{
    const study *s = bed->study;
    job j = {.variant = s->variant,
             .bytes = bytes,
             .message_limit = s->memory / 4 / BYTES_A_MESSAGE,
             .timeout = s->timeout,
             .lower_bound = lower_bound,
             .context = bed};
    g_strlcpy(j.algorithm, name, sizeof j.algorithm);
    return j;
}

bool testbed_fits(const testbed *bed, int64_t bytes)
{
    return variant_memory(&bed->study->variant, bed->layout->ranks, bytes, true) <= bed->study->memory;
}
