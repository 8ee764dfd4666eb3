#include "fit/observe.h"

#include "collectives/catalog.h"
#include "fit/statistics.h"
#include "support/problem.h"

#include <math.h>

/* No network carries a message in less than this, and memory is several times quicker than any machine's own network.
 */
static const double QUICKEST_NETWORK_S = 0.6e-6, NETWORK_OVER_MEMORY = 2.5;

static const char *const place_names[] = {[BETWEEN_HOSTS] = "between hosts", [WITHIN_HOST] = "inside a host"};

G_GNUC_PRINTF(1, 2) static const char *interned(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

/* The first rank that is not on rank 0's host, or the number of ranks. */
static int first_rank_elsewhere(const placement *placed)
{
    int rank = 0;
    while (rank < placed->ranks && placed->host_of_rank[rank] == placed->host_of_rank[0])
        rank++;
    return rank;
}

bool usual_hosts(const fit_request *request, locality where, int hosts[2])
{
    const placement *placed = request->placement;
    hosts[0] = hosts[1] = placed->host_of_rank[0];
    if (where == WITHIN_HOST)
        return true;
    int rank = first_rank_elsewhere(placed);
    hosts[1] =
        rank < placed->ranks ? placed->host_of_rank[rank] : (hosts[0] + 1) % machine_host_count(request->machine);
    return hosts[0] != hosts[1];
}

static double quickest_time(const pair_run *run)
{
    double quickest = INFINITY;
    for (guint i = 0; i < run->samples->len; i++)
        quickest = fmin(quickest, g_array_index(run->samples, pair_sample, i).seconds);
    return quickest;
}

static bool is_too_quick_for_a_network(const GArray *runs, const pair_run *run)
{
    double own = quickest_time(run);
    for (guint i = 0; i < runs->len; i++) {
        const pair_run *other = &g_array_index(runs, pair_run, i);
        bool starts_alike = g_array_index(other->samples, pair_sample, 0).bytes <=
                            g_array_index(run->samples, pair_sample, 0).bytes + 1;
        if (other->pattern == PAIRS_PING_PONG && other->place != PLACE_INSIDE_A_HOST && starts_alike &&
            quickest_time(other) > NETWORK_OVER_MEMORY * own)
            return true;
    }
    return own < QUICKEST_NETWORK_S;
}

static bool knows_ranks(const pair_run *run) { return run->from != run->to; }

/* Sets `why` if it has to guess. */
static locality place_of(const fit_request *request, guint index, const char **why)
{
    const GArray *runs = request->measured->pair_runs;
    const pair_run *run = &g_array_index(runs, pair_run, index);
    const placement *placed = request->placement;
    if (knows_ranks(run))
        return placed->host_of_rank[run->from] == placed->host_of_rank[run->to] ? WITHIN_HOST : BETWEEN_HOSTS;
    if (run->place != PLACE_UNKNOWN)
        return run->place == PLACE_INSIDE_A_HOST ? WITHIN_HOST : BETWEEN_HOSTS;
    *why = "all ranks are on one host";
    if (first_rank_elsewhere(placed) == placed->ranks)
        return WITHIN_HOST;
    *why = "its latency suggests that";
    if (run->pattern == PAIRS_PING_PONG)
        return is_too_quick_for_a_network(runs, run) ? WITHIN_HOST : BETWEEN_HOSTS;
    const pair_run *nearest = NULL;
    for (guint i = 0; i < runs->len && (i < index || !nearest); i++)
        if (g_array_index(runs, pair_run, i).pattern == PAIRS_PING_PONG)
            nearest = &g_array_index(runs, pair_run, i);
    locality where = nearest ? place_of(request, nearest - &g_array_index(runs, pair_run, 0), why) : BETWEEN_HOSTS;
    *why = nearest ? "the ping-pong beside it did" : "that is usual";
    return where;
}

static int ranks_on_host(const placement *placed, int host)
{
    int count = 0;
    for (int rank = 0; rank < placed->ranks; rank++)
        count += placed->host_of_rank[rank] == host;
    return count;
}

static bool observe_pairs(const fit_request *request, guint index, GArray *observations, GPtrArray *notes,
                          GError **error)
{
    const pair_run *run = &g_array_index(request->measured->pair_runs, pair_run, index);
    const placement *placed = request->placement;
    const char *why = NULL;
    locality where = place_of(request, index, &why);
    if (why)
        g_ptr_array_add(notes, g_strdup_printf("%s: %s is taken to have run %s, since %s; if not, give it with --to-%s",
                                               run->source, run->benchmark, place_names[where], why,
                                               where == WITHIN_HOST ? "between" : "inside"));
    observation seen = {run->pattern == PAIRS_PING_PONG ? PING_PONG : STREAM,
                        interned("%s %s", run->benchmark, place_names[where]),
                        .pair = {where, .sharers = MAX(1, run->pairs), .window = run->window}};
    if (knows_ranks(run)) {
        seen.pair.hosts[0] = placed->host_of_rank[run->from];
        seen.pair.hosts[1] = placed->host_of_rank[run->to];
        seen.pair.sharers = MIN(seen.pair.sharers, ranks_on_host(placed, seen.pair.hosts[0]));
    } else if (!usual_hosts(request, where, seen.pair.hosts)) {
        return bad_input(error, "%s: %s ran between hosts, but %s has only one", run->source, run->benchmark,
                         machine_path(request->machine));
    }
    for (guint i = 0; i < run->samples->len; i++) {
        const pair_sample *sample = &g_array_index(run->samples, pair_sample, i);
        seen.bytes = sample->bytes;
        seen.seconds = seen.kind == PING_PONG ? sample->seconds
                                              : (double)sample->bytes * MAX(1, run->pairs) / sample->bytes_per_second;
        if (seen.seconds > 0)
            g_array_append_val(observations, seen);
    }
    return true;
}

/* NULL if the cost model can play it. */
static const char *why_not_playable(const collective_time *row, choice *chosen)
{
    const collective *which = catalog_find(row->collective);
    reason why;
    if (!which)
        return "collsim has no such collective";
    if (collective_is_uneven(which))
        return "the lengths of its blocks are not known";
    if (!choice_parse(which, row->algorithm, chosen, &why) || !chosen->algorithm->schedule)
        return "it is none of libcoll's schedules, which `collsim list` shows";
    return row->bytes / (which->has_operator ? (int)sizeof(double) : 1) > G_MAXINT ? "it is more than MPI can count"
                                                                                   : NULL;
}

/* Notes each kind of skipped row once. */
static void note_skipped(const collective_time *row, const char *why, GHashTable *noted, GPtrArray *notes)
{
    if (g_hash_table_add(noted, g_strconcat(row->collective, " ", row->algorithm, " ", why, NULL)))
        g_ptr_array_add(notes, g_strdup_printf("%s: rows of %s %s are skipped: %s", row->source, row->collective,
                                               row->algorithm, why));
}

/* Repeats of one call become one observation, with their median time. */
static bool observe_collectives(const fit_request *request, GArray *observations, GPtrArray *notes, GError **error)
{
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_call = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) repeats = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    const GArray *rows = request->measured->collective_times;
    for (guint i = 0; i < rows->len; i++) {
        const collective_time *row = &g_array_index(rows, collective_time, i);
        observation seen = {COLLECTIVE, .bytes = row->bytes, .call.ranks = row->ranks};
        const char *why = why_not_playable(row, &seen.call.chosen);
        if (why) {
            note_skipped(row, why, noted, notes);
            continue;
        }
        if (row->ranks > request->placement->ranks)
            return bad_input(error, "%s: this ran on %d ranks, but the hostfile has only %d slots", row->source,
                             row->ranks, request->placement->ranks);
        seen.series = interned("%s %s on %d ranks", row->collective, row->algorithm, row->ranks);
        g_autofree char *key = g_strdup_printf("%s %" G_GINT64_FORMAT, seen.series, row->bytes);
        GArray *times = g_hash_table_lookup(by_call, key);
        if (!times) {
            g_ptr_array_add(repeats, times = g_array_new(false, false, sizeof(double)));
            g_hash_table_insert(by_call, g_steal_pointer(&key), times);
            seen.call.parts = g_array_new(false, false, sizeof(time_part));
            seen.call.effects = g_array_new(false, false, sizeof(synchronous_effect));
            g_array_append_val(observations, seen);
        }
        g_array_append_val(times, row->seconds);
    }
    for (guint i = 0, first = observations->len - repeats->len; i < repeats->len; i++)
        g_array_index(observations, observation, first + i).seconds = median_of(repeats->pdata[i]);
    return true;
}

GArray *observe(const fit_request *request, GPtrArray *notes, GError **error)
{
    const measurements *measured = request->measured;
    g_autoptr(GArray) observations = observations_new();
    for (guint i = 0; i < measured->pair_runs->len; i++)
        if (!observe_pairs(request, i, observations, notes, error))
            return NULL;
    for (guint i = 0; i < measured->local_rates->len; i++) {
        const local_rate *rate = &g_array_index(measured->local_rates, local_rate, i);
        bool is_memory = rate->kind == RATE_OF_MEMORY;
        observation seen = {is_memory ? MEMORY_COPY : REDUCTION,
                            interned("timed %s", is_memory ? "copies" : "reductions"), .bytes = rate->bytes,
                            .seconds = (double)rate->bytes / rate->bytes_per_second};
        g_array_append_val(observations, seen);
    }
    return observe_collectives(request, observations, notes, error) ? g_steal_pointer(&observations) : NULL;
}

/* How many of the first ranks have a host each. */
static int ranks_apart(const placement *placed)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int_hash, g_int_equal);
    int rank = 0;
    while (rank < placed->ranks && g_hash_table_add(taken, &placed->host_of_rank[rank]))
        rank++;
    return rank;
}

void find_measured_curves(const GArray *observations, const placement *placed, bool measured[CURVES])
{
    int together = first_rank_elsewhere(placed), apart = ranks_apart(placed);
    for (guint i = 0; i < observations->len; i++) {
        const observation *seen = &g_array_index(observations, observation, i);
        if (seen->kind == COLLECTIVE) {
            measured[NETWORK_CURVE] |= seen->call.ranks > together;
            measured[HOST_CURVE] |= seen->call.ranks > apart;
            measured[ARITHMETIC_CURVE] |= seen->call.chosen.collective->has_operator;
        } else if (seen->kind == PING_PONG || seen->kind == STREAM) {
            measured[seen->pair.where] = true;
        } else {
            measured[seen->kind == REDUCTION ? ARITHMETIC_CURVE : HOST_CURVE] = true;
        }
    }
}
