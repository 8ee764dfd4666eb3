#include "tune/site.h"

#include "platform/derive/prices.h"
#include "platform/derive/topology.h"
#include "store/files.h"
#include "support/problem.h"
#include "support/progress.h"

#include <math.h>

static const double MEASURING_SHARE = 0.25; /* of the budget */

/* A machine that is only simulated is tuned on a job of at most so many ranks, unless the user says otherwise. */
enum { MOST_USUAL_JOB_RANKS = 512 };

static void show_step(const char *doing, void *user)
{
    (void)user;
    progress_show(0, "measuring: %s", doing);
}

static bool measure(site *s, GError **error)
{
    const tune_request *r = s->request;
    g_autofree char *kept = g_build_filename(s->steps, "network.json", NULL);
    if (measured_network_is_in(kept))
        return (s->measured = measured_network_read(kept, error));
    ledger_announce(s->ledger, r->platform ? "measuring the costs of messages" : "measuring the network");
    discover_options options = {MEASURING_SHARE * r->budget_s, r->platform != NULL, show_step};
    s->measured = discover_measure(r->launcher, &options, error);
    progress_end();
    return s->measured && write_whole(kept, s->measured->text, strlen(s->measured->text), KEEP_FIRST, error);
}

/* Hosts of a given platform that the job does not use get as many slots as its fullest. */
static bool list_real_slots(site *s, GError **error)
{
    g_autoptr(placement) job = discover_placement(s->measured, s->machine, error);
    if (!job)
        return false;
    g_autofree int *ranks_on_host = placement_count_ranks(job, s->machine);
    int per_host = s->request->placement.per_host;
    for (int rank = 0; rank < job->ranks; rank++) {
        APPEND(s->slots.host) = job->host_of_rank[rank];
        per_host = MAX(per_host, ranks_on_host[job->host_of_rank[rank]]);
    }
    s->slots.job_ranks = job->ranks;
    for (int host = 0; host < machine_host_count(s->machine); host++)
        for (int slot = ranks_on_host[host]; slot < per_host && (s->given || ranks_on_host[host] > 0); slot++)
            APPEND(s->slots.host) = host;
    return true;
}

static bool list_simulated_slots(site *s, GError **error)
{
    g_autoptr(placement) all = placement_new(s->given, &s->request->placement, 0, error);
    if (!all)
        return false;
    for (int slot = 0; slot < all->ranks; slot++)
        APPEND(s->slots.host) = all->host_of_rank[slot];
    s->slots.job_ranks = s->request->ranks ? s->request->ranks : MIN(all->ranks, MOST_USUAL_JOB_RANKS);
    return s->slots.job_ranks <= all->ranks ||
           bad_input(error, "--np %d: the machine has %d slots; raise --per-host", s->slots.job_ranks, all->ranks);
}

static void drop_platform(site *s)
{
    g_clear_pointer(&s->race, race_free);
    g_clear_pointer(&s->platform_path, g_free);
    g_clear_pointer(&s->machine, machine_free);
    g_clear_pointer(&s->topology_text, g_free);
    g_clear_pointer(&s->tree, topology_free);
    price_list_clear(&s->prices);
    s->prices = (price_list){0};
}

static bool open_race(site *s, GError **error)
{
    if (s->slots.host.count == 0 && !list_real_slots(s, error))
        return false;
    g_autofree const char **hosts = g_new0(const char *, s->slots.job_ranks + 1);
    for (int rank = 0; rank < s->slots.job_ranks; rank++)
        hosts[rank] = machine_host_name(s->machine, s->slots.host.at[rank]);
    race_setup setup = {s->request->launcher, s->steps, s->topology_text, (char *const *)hosts};
    return (s->race = race_open(&setup, error));
}

/* Each has the same hosts, in the same order. */
static bool adopt_platform(site *s, const char *xml, GError **error)
{
    drop_platform(s);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, xml, -1);
    s->platform_path = g_strdup_printf("%s/%s.xml", s->steps, digest);
    bool is_written = g_file_test(s->platform_path, G_FILE_TEST_EXISTS);
    if (!(is_written || write_whole(s->platform_path, xml, strlen(xml), KEEP_FIRST, error)) ||
        !(s->machine = machine_load_for(s->platform_path, MODEL_DEFAULT, error)))
        return false;
    g_autofree machine_costs *costs = machine_costs_new(s->machine, MODEL_DEFAULT, 0);
    reason why;
    if (!(s->topology_text = machine_topology(s->machine, costs, NULL, error)))
        return false;
    if (!(s->tree = topology_from_text(s->topology_text, &why)))
        return failure(error, "%s: %s", s->platform_path, why.text);
    s->prices = prices_of_costs(costs, s->tree->figures.loopback.bandwidth);
    return !s->measured || open_race(s, error);
}

/* Times of one algorithm that scatter widely would only mislead the fit. */
static void add_race_times(const contest *c, GArray *times)
{
    static const double MOST_ERROR = 0.15;
    if (collective_is_uneven(c->collective)) /* a fit takes no lengths of blocks */
        return;
    for (const entry *e = c->entries.at; e < c->entries.at + c->entries.count; e++) {
        collective_time time = {c->collective->name,   e->name,  "the race",
                                c->where->slots.count, c->bytes, e->timed.time_s};
        if (e->was_timed && !e->failed && kind_of_name(e->name) == LIBCOLL && isfinite(e->estimated_s) &&
            e->timed.error < MOST_ERROR)
            g_array_append_val(times, time);
    }
}

bool site_refit(site *s, const contest_list *raced, GError **error)
{
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(collective_time));
    for (guint i = 0; raced && i < raced->len; i++)
        add_race_times(contest_at(raced, i), times);
    g_autoptr(fitted_platform) fitted = discover_platform(s->measured, s->given, times, s->steps, error);
    if (!fitted)
        return false;
    g_ptr_array_unref(s->notes);
    s->notes = g_ptr_array_ref(fitted->summary.notes);
    return adopt_platform(s, fitted->xml, error);
}

bool site_begin(site *s, const tune_request *r, GError **error)
{
    *s = (site){r, .notes = g_ptr_array_new_with_free_func(g_free)};
    if (r->measured && !(s->measured = measured_network_read(r->measured, error)))
        return false;
    if (r->platform && !(s->given = machine_load_for(r->platform, MODEL_DEFAULT, error)))
        return false;
    return tunes_real_machine(r) || list_simulated_slots(s, error);
}

bool site_open(site *s, tune_ledger *ledger, GError **error)
{
    const tune_request *r = s->request;
    s->ledger = ledger;
    s->steps = ledger_steps(ledger);
    s->wall_s_per_effort = r->launcher ? NAN : 0;
    if (tunes_real_machine(r) && !s->measured && !measure(s, error))
        return false;
    if ((s->measured ? s->measured->ranks : s->slots.job_ranks) < 2)
        return bad_input(error, "a job of one rank has nothing to tune; give it more");
    if (s->measured)
        return site_refit(s, NULL, error);
    g_autofree char *xml = machine_upgraded_xml(s->given, s->steps);
    return adopt_platform(s, xml, error);
}

void site_clear(site *s)
{
    drop_platform(s);
    g_clear_pointer(&s->measured, measured_network_free);
    g_clear_pointer(&s->given, machine_free);
    g_clear_pointer(&s->notes, g_ptr_array_unref);
    free(s->slots.host.at);
}

bool site_races_in_simulation(const site *s) { return s->measured && g_strcmp0(s->request->mpi, "smpi") == 0; }

layout *site_layout(const site *s, const allocation *a)
{
    g_autofree uint64_t *hosts = g_new(uint64_t, a->slots.count);
    for (int rank = 0; rank < a->slots.count; rank++)
        hosts[rank] = text_key(machine_host_name(s->machine, s->slots.host.at[a->slots.at[rank]]));
    reason why;
    layout *where = layout_new(s->tree, hosts, a->slots.count, &why);
    where->one_local_receive = false;
    return where;
}
