#include "placement/placement.h"

#include "placement/hostfile.h"
#include "platform/check/reach.h"
#include "support/dice.h"
#include "support/problem.h"
#include "support/units.h"
#include "support/whole_option.h"

#include <inttypes.h>

void placement_add_options(GOptionContext *context, placement_options *options)
{
    *options = (placement_options){.seed = 1};
    const GOptionEntry entries[] = {
        {"hostfile", 0, 0, G_OPTION_ARG_FILENAME, &options->hostfile,
         "Hosts and their slots (default: all hosts, in natural order)", "FILE"},
        whole_option("per-host", &options->per_host, "Slots on each host, without a hostfile (default: 1)", "K"),
        {"map-by", 0, 0, G_OPTION_ARG_STRING, &options->map_by, "Fill hosts in turn, deal ranks round them, or shuffle",
         "slot|node|random"},
        {"oversubscribe", 0, 0, G_OPTION_ARG_NONE, &options->oversubscribe, "Allow more ranks than slots", NULL},
        wide_whole_option("seed", &options->seed, "Seed of all random choices (default: 1)", "N"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void placement_options_clear(placement_options *options)
{
    g_clear_pointer(&options->hostfile, g_free);
    g_clear_pointer(&options->map_by, g_free);
}

static int compare_naturally(gconstpointer a, gconstpointer b, gpointer m)
{
    return strverscmp(machine_host_name(m, ((const slot_run *)a)->host),
                      machine_host_name(m, ((const slot_run *)b)->host));
}

static GArray *list_slots(const machine *m, const placement_options *options, GError **error)
{
    if (options->per_host < 0 || options->per_host > MOST_RANKS) {
        bad_input(error, "--per-host takes a number from 1 to %d, not %d", MOST_RANKS, options->per_host);
        return NULL;
    }
    if (options->hostfile && options->per_host) {
        bad_input(error, "--per-host is for use without --hostfile; give the slots in the hostfile, as HOST:%d",
                  options->per_host);
        return NULL;
    }
    if (options->hostfile)
        return hostfile_read(m, options->hostfile, error);
    GArray *runs = g_array_new(false, false, sizeof(slot_run));
    for (slot_run run = {0, MAX(1, options->per_host)}; run.host < machine_host_count(m); run.host++)
        g_array_append_val(runs, run);
    g_array_sort_with_data(runs, compare_naturally, (gpointer)m);
    return runs;
}

typedef struct {
    const slot_run *runs;
    int run_count, host_count;
    int64_t slots;
    gint64 seed;
} allocation;

/* A mapper chooses the hosts of `ranks` ranks, which are no more than the slots. */
typedef void mapper(const allocation *from, int ranks, int *host_of_rank);

static void map_by_slot(const allocation *from, int ranks, int *host_of_rank)
{
    for (int rank = 0, run = 0; rank < ranks; run++)
        for (int slot = 0; slot < from->runs[run].slots && rank < ranks; slot++)
            host_of_rank[rank++] = from->runs[run].host;
}

static void map_by_node(const allocation *from, int ranks, int *host_of_rank)
{
    g_autofree int64_t *free_slots = g_new0(int64_t, from->host_count);
    g_auto(GQueue) turns = G_QUEUE_INIT;
    for (const slot_run *run = from->runs; run < from->runs + from->run_count; run++) {
        if (run->slots && !free_slots[run->host])
            g_queue_push_tail(&turns, GINT_TO_POINTER(run->host));
        free_slots[run->host] += run->slots;
    }
    for (int rank = 0; rank < ranks; rank++) {
        int host = GPOINTER_TO_INT(g_queue_pop_head(&turns));
        host_of_rank[rank] = host;
        if (--free_slots[host])
            g_queue_push_tail(&turns, GINT_TO_POINTER(host));
    }
}

/* A Fenwick tree of the runs' free slots: entry i, from 1, sums as many runs up to i as the lowest bit of i says. */
static int64_t *count_free_slots(const allocation *from)
{
    int64_t *tree = g_new0(int64_t, from->run_count + 1);
    for (int i = 1; i <= from->run_count; i++) {
        tree[i] += from->runs[i - 1].slots;
        int parent = i + (i & -i);
        if (parent <= from->run_count)
            tree[parent] += tree[i];
    }
    return tree;
}

/* Takes the free slot with that number out of the tree, and gives its run. */
static int take_slot(int64_t *tree, int run_count, int64_t slot)
{
    int run = 0;
    for (int step = 1 << g_bit_nth_msf(run_count, -1); step > 0; step /= 2) {
        if (run + step > run_count)
            continue;
        if (tree[run + step] > slot) {
            tree[run + step]--;
        } else {
            run += step;
            slot -= tree[run];
        }
    }
    return run;
}

/* Draws slots without replacement. */
static void map_at_random(const allocation *from, int ranks, int *host_of_rank)
{
    g_autofree int64_t *tree = count_free_slots(from);
    g_autoptr(GRand) dice = dice_new(from->seed);
    for (int rank = 0; rank < ranks; rank++) {
        int64_t slot = (int64_t)(g_rand_double(dice) * (double)(from->slots - rank));
        host_of_rank[rank] = from->runs[take_slot(tree, from->run_count, slot)].host;
    }
}

static mapper *find_mapper(const char *name, GError **error)
{
    if (!name || g_str_equal(name, "slot"))
        return map_by_slot;
    if (g_str_equal(name, "node"))
        return map_by_node;
    if (g_str_equal(name, "random"))
        return map_at_random;
    bad_input(error, "--map-by takes slot, node or random, not '%s'", name);
    return NULL;
}

static bool ranks_fit(const machine *m, const placement_options *options, int64_t ranks, int64_t slots, GError **error)
{
    if (ranks < 1 || ranks > MOST_RANKS)
        return bad_input(error, "a job has from 1 to %d ranks, not %" PRId64, MOST_RANKS, ranks);
    if (ranks <= slots || options->oversubscribe)
        return true;
    return bad_input(error, "%" PRId64 " ranks do not fit the %" PRId64 " slots of %s; %s, or give --oversubscribe",
                     ranks, slots, options->hostfile ? options->hostfile : machine_path(m),
                     options->hostfile ? "add hosts or slots (HOST:N)" : "raise --per-host");
}

placement *placement_new(const machine *m, const placement_options *options, int ranks, GError **error)
{
    mapper *map = find_mapper(options->map_by, error);
    g_autoptr(GArray) runs = map ? list_slots(m, options, error) : NULL;
    if (!runs)
        return NULL;
    allocation from = {(const slot_run *)(void *)runs->data, (int)runs->len, machine_host_count(m), 0, options->seed};
    for (int run = 0; run < from.run_count; run++)
        from.slots += from.runs[run].slots;
    if (!ranks_fit(m, options, ranks ? ranks : from.slots, from.slots, error))
        return NULL;

    g_autoptr(placement) p = g_new(placement, 1);
    p->ranks = ranks ? ranks : (int)from.slots;
    p->host_of_rank = g_new0(int, p->ranks);
    int round = (int)MIN(p->ranks, from.slots);
    map(&from, round, p->host_of_rank);
    for (int rank = round; rank < p->ranks; rank++)
        p->host_of_rank[rank] = p->host_of_rank[rank - round];
    g_autofree int *ranks_on_host = placement_count_ranks(p, m);
    return machine_check_use(m, ranks_on_host, error) ? g_steal_pointer(&p) : NULL;
}

void placement_free(placement *p)
{
    if (p)
        g_free(p->host_of_rank);
    g_free(p);
}

int *placement_count_ranks(const placement *p, const machine *m)
{
    int *ranks_on_host = g_new0(int, machine_host_count(m));
    for (int rank = 0; rank < p->ranks; rank++)
        ranks_on_host[p->host_of_rank[rank]]++;
    return ranks_on_host;
}

char *placement_hostfile(const placement *p, const machine *m)
{
    GString *text = g_string_new(NULL);
    for (int rank = 0; rank < p->ranks; rank++)
        g_string_append_c(g_string_append(text, machine_host_name(m, p->host_of_rank[rank])), '\n');
    return g_string_free(text, false);
}
