/* Hands a measured network to the fit. */
#include "discover/discover.h"

#include "discover/tree_platform.h"
#include "platform/derive/costs.h"
#include "support/memfile.h"
#include "support/problem.h"

#include <math.h>
#include <string.h>

int discover_find_host(const machine *m, const char *name)
{
    g_autofree char *short_name = g_strndup(name, strcspn(name, "."));
    int host = machine_find_host(m, name);
    return host >= 0 ? host : machine_find_host(m, short_name);
}

placement *discover_placement(const measured_network *net, const machine *m, GError **error)
{
    g_autoptr(placement) placed = g_new(placement, 1);
    *placed = (placement){net->ranks, g_new(int, net->ranks)};
    for (int rank = 0; rank < net->ranks; rank++) {
        const char *name = net->hosts[net->host_of_rank[rank]].name;
        if ((placed->host_of_rank[rank] = discover_find_host(m, name)) < 0) {
            bad_input(error, "the job ran on the host '%s', which %s does not have", name, machine_path(m));
            return NULL;
        }
    }
    return g_steal_pointer(&placed);
}

char *discover_hostfile(const measured_network *net, const machine *given)
{
    GString *out = g_string_new(NULL);
    for (int rank = 0; rank < net->ranks; rank++) {
        const char *name = net->hosts[net->host_of_rank[rank]].name;
        int host = given ? discover_find_host(given, name) : -1;
        g_string_append_printf(out, "%s\n", host >= 0 ? machine_host_name(given, host) : name);
    }
    return g_string_free(out, false);
}

static GArray *add_run(const measured_network *net, const measured_pair *pair, pair_pattern pattern, measurements *all)
{
    pair_run run = {.benchmark = pattern == PAIRS_PING_PONG ? "ping-pong" : "stream",
                    .source = g_string_chunk_insert_const(all->strings, net->source),
                    .pattern = pattern,
                    .place = pair == &net->inside ? PLACE_INSIDE_A_HOST : PLACE_BETWEEN_HOSTS,
                    .pairs = 1,
                    .window = pair->window,
                    .samples = g_array_new(false, false, sizeof(pair_sample)),
                    .from = pair->from,
                    .to = pair->to};
    g_array_append_val(all->pair_runs, run);
    return run.samples;
}

/* A link that is held to its rate by a token bucket lets one short message through at once, but not the many of a
 * collective. Fitted as they are, such times would make short segments look faster than the link. Gives the rate that
 * lasts if some message clearly beat it, or else infinity. */
static double rate_behind_bursts(const measured_pair *pair)
{
    const double clearly = 2;
    const timed_size *sizes = (const timed_size *)pair->ping_pong->data, *longest = &sizes[pair->ping_pong->len - 1];
    double lasting = (double)longest->bytes / longest->seconds;
    for (const timed_size *size = sizes; size < longest; size++)
        if ((double)size->bytes / size->seconds > clearly * lasting)
            return lasting;
    return INFINITY;
}

static void add_pair(const measured_network *net, const measured_pair *pair, measurements *all)
{
    if (!pair->ping_pong)
        return;
    double lasting = pair == &net->between ? rate_behind_bursts(pair) : INFINITY, quickest = INFINITY;
    if (isfinite(lasting))
        g_ptr_array_add(all->notes, g_strdup("short messages pass faster than the link's lasting rate, as through a "
                                             "token bucket; they are charged that rate"));
    GArray *samples = add_run(net, pair, PAIRS_PING_PONG, all);
    for (guint i = 0; i < pair->ping_pong->len; i++)
        quickest = fmin(quickest, g_array_index(pair->ping_pong, timed_size, i).seconds);
    for (guint i = 0; i < pair->ping_pong->len; i++) {
        timed_size size = g_array_index(pair->ping_pong, timed_size, i);
        pair_sample sample = {size.bytes, .seconds = fmax(size.seconds, quickest + (double)size.bytes / lasting)};
        g_array_append_val(samples, sample);
    }
    samples = add_run(net, pair, PAIRS_STREAM, all);
    for (guint i = 0; i < pair->stream->len; i++) {
        timed_size size = g_array_index(pair->stream, timed_size, i);
        double rate = fmin((double)size.bytes * pair->window / size.seconds, lasting);
        g_array_append_vals(samples, &(pair_sample){size.bytes, .bytes_per_second = rate}, 1);
    }
}

void discover_add_measurements(const measured_network *net, measurements *all)
{
    add_pair(net, &net->between, all);
    add_pair(net, &net->inside, all);
    /* The model has one threshold, and the network's matters more. */
    all->synchronous_from = (net->between.ping_pong ? &net->between : &net->inside)->synchronous_from;
    for (guint i = 0; i < net->arithmetic->len; i++) {
        timed_size sum = g_array_index(net->arithmetic, timed_size, i);
        local_rate rate = {RATE_OF_ARITHMETIC, sum.bytes, (double)sum.bytes / sum.seconds};
        g_array_append_val(all->local_rates, rate);
    }
    local_rate memory = {RATE_OF_MEMORY, net->memory_bytes, net->memory_rate};
    if (net->memory_rate > 0)
        g_array_append_val(all->local_rates, memory);
}

/* With rough costs. */
static machine *found_machine(const measured_network *net, GError **error)
{
    g_autofree char *xml = tree_platform_xml(net, error);
    char *path = xml ? memfile_new(xml, error) : NULL;
    machine *m = path ? machine_load_for(path, MODEL_DEFAULT, error) : NULL;
    if (path)
        memfile_free(path);
    return m;
}

fitted_platform *discover_platform(const measured_network *net, const machine *given, const GArray *raced,
                                   const char *folder, GError **error)
{
    g_autoptr(machine) found = given ? NULL : found_machine(net, error);
    const machine *m = given ? given : found;
    g_autoptr(placement) placed = m ? discover_placement(net, m, error) : NULL;
    if (!placed)
        return NULL;
    g_autoptr(measurements) all = measurements_new();
    discover_add_measurements(net, all);
    if (raced)
        g_array_append_vals(all->collective_times, raced->data, raced->len);
    fitted_platform *fitted = platform_fit(&(fit_request){m, placed, all, folder}, error);
    if (!fitted)
        return NULL;
    for (guint i = 0; i < all->notes->len; i++)
        g_ptr_array_add(fitted->summary.notes, g_strdup(all->notes->pdata[i]));
    if (!given)
        tree_platform_caveats(net, fitted->summary.notes);
    return fitted;
}
