#include "cli/study_job.h"

#include "discover/discover.h"
#include "platform/derive/costs.h"
#include "platform/derive/topology.h"
#include "race/hosts.h"
#include "store/store.h"
#include "support/problem.h"
#include "support/progress.h"
#include "support/units.h"

#include <unistd.h>

static int job_ranks(const study_job *j) { return (int)g_strv_length(j->job.hosts); }

static bool places_ranks(const placement_options *given)
{
    return given->hostfile || given->per_host || given->map_by || given->oversubscribe;
}

/* Makes a file of the text, and gives its path to the option. */
static bool supply_file(const study_job *j, const char *name, const char *text, char **option, GError **error)
{
    g_free(*option);
    *option = g_build_filename(j->scratch->path, name, NULL);
    return g_file_set_contents(*option, text, -1, error);
}

static void show_step(const char *name, void *user)
{
    (void)user;
    progress_show(0, "measuring the machine: %s", name);
}

static bool measure_platform(const study_job *j, study_options *o, GError **error)
{
    launcher patient = j->launcher; /* a step of it may be silent for longer than a call takes */
    if (patient.patience_s > 0)
        patient.patience_s = MAX(patient.patience_s, DEFAULT_PATIENCE_S);
    discover_options how = {DEFAULT_MEASURE_SECONDS, .on_step = show_step};
    g_autoptr(measured_network) net = discover_measure(&patient, &how, error);
    g_autoptr(fitted_platform) fitted = net ? discover_platform(net, NULL, NULL, NULL, error) : NULL;
    progress_end();
    return fitted && supply_file(j, "measured.xml", fitted->xml, &o->platform, error);
}

/* A stored study keeps the platform that it measured, so that it goes on with the same candidates. */
static bool find_platform(const study_job *j, const char *dir, study_options *o, GError **error)
{
    g_autofree char *stored = NULL;
    if (dir && !store_check_job(dir, &j->job, &stored, error))
        return false;
    if (!o->platform)
        o->platform = g_steal_pointer(&stored);
    return o->platform || measure_platform(j, o, error);
}

/* For a platform whose names are invented: the job's first host is its first, and so on. */
static placement *place_in_order(const study_job *j, const machine *m, GError **error)
{
    g_autoptr(placement) in_order = placement_new(m, &(placement_options){0}, 0, error);
    if (!in_order)
        return NULL;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(placement) placed = g_new(placement, 1);
    *placed = (placement){job_ranks(j), g_new(int, job_ranks(j))};
    for (int rank = 0, used = 0; rank < placed->ranks; rank++) {
        char *name = j->job.hosts[rank];
        if (!g_hash_table_contains(places, name) && used == in_order->ranks) {
            bad_input(error, "the job has more hosts than %s, and other names", machine_path(m));
            return NULL;
        }
        if (!g_hash_table_contains(places, name))
            g_hash_table_insert(places, name, &in_order->host_of_rank[used++]);
        placed->host_of_rank[rank] = *(int *)g_hash_table_lookup(places, name);
    }
    note("%s has none of the job's hosts, such as '%s', so its first ones stand for them; --hostfile names others",
         machine_path(m), j->job.hosts[0]);
    return g_steal_pointer(&placed);
}

static placement *place_by_name(const study_job *j, const machine *m, GError **error)
{
    g_autoptr(placement) placed = g_new(placement, 1);
    *placed = (placement){job_ranks(j), g_new(int, job_ranks(j))};
    const char *unknown = NULL;
    bool any_known = false;
    for (int rank = 0; rank < placed->ranks; rank++) {
        placed->host_of_rank[rank] = discover_find_host(m, j->job.hosts[rank]);
        unknown = placed->host_of_rank[rank] < 0 ? j->job.hosts[rank] : unknown;
        any_known |= placed->host_of_rank[rank] >= 0;
    }
    if (!any_known)
        return place_in_order(j, m, error);
    if (unknown)
        bad_input(error, "the job runs on the host '%s', which %s does not have", unknown, machine_path(m));
    return unknown ? NULL : g_steal_pointer(&placed);
}

/* A hostfile with a line for each rank puts a smaller rank count on the job's first ranks. */
static bool supply_hostfile(const study_job *j, study_options *o, GError **error)
{
    GPrintFunc printer = notes_mute();
    g_autoptr(machine) m = machine_load_for(o->platform, MODEL_DEFAULT, error);
    notes_restore(printer);
    if (!m)
        return false;
    g_autoptr(placement) placed =
        places_ranks(&o->placement) ? placement_new(m, &o->placement, job_ranks(j), error) : place_by_name(j, m, error);
    if (!placed)
        return false;
    g_autofree char *text = placement_hostfile(placed, m);
    placement_options_clear(&o->placement);
    o->placement = (placement_options){.seed = o->placement.seed};
    return supply_file(j, "job.hosts", text, &o->placement.hostfile, error);
}

static bool start_launcher(study_job *j, char *const *words, const char *mpi, const study_options *o, GError **error)
{
    if (!o->platform && places_ranks(&o->placement))
        return bad_input(error, "the launcher places the ranks; leave out --hostfile, --per-host, --map-by and "
                                "--oversubscribe, or put them after -- in its own words");
    if (!launcher_init(&j->launcher, words, mpi, error))
        return false;
    if (o->timeout && !parse_duration(o->timeout, &j->launcher.patience_s, error))
        return blame_option(error, "--timeout");
    j->job = (real_job){j->launcher.mpi, words, race_job_hosts(&j->launcher, error), .is_measured = !o->platform};
    return j->job.hosts;
}

bool study_job_prepare(study_job *j, char *const *words, const char *mpi, const char *dir, study_options *o,
                       GError **error)
{
    o->on_machine = true;
    o->job = &j->job;
    if (!study_options_are_complete(o, error) || !start_launcher(j, words, mpi, o, error))
        return false;
    if (!o->ranks && !o->sizes_file)
        o->ranks = g_strdup_printf("%d", job_ranks(j));
    if (!study_options_check(o, error))
        return false;
    /* The job's first host reads the plans, and it is likelier to share the working directory than /tmp. */
    g_autofree char *here = g_get_current_dir();
    if (!(j->scratch = scratch_new(!dir && access(here, W_OK) == 0 ? here : g_get_tmp_dir(), error)))
        return false;
    j->race_folder = g_build_filename(dir ? dir : j->scratch->path, RACES_FOLDER, NULL);
    return find_platform(j, dir, o, error) && supply_hostfile(j, o, error);
}

void study_job_clear(study_job *j)
{
    g_clear_pointer(&j->scratch, scratch_free);
    g_strfreev(j->job.hosts);
    g_free(j->race_folder);
}

race *study_job_open_race(const study_job *j, const study *s, GError **error)
{
    g_autoptr(placement) placed = placement_new(s->machine, &s->placement, job_ranks(j), error);
    if (!placed)
        return NULL;
    g_autofree int *ranks_on_host = placement_count_ranks(placed, s->machine);
    g_autofree char *tree = machine_topology(s->machine, s->costs, ranks_on_host, error);
    g_autofree char *lines = placement_hostfile(placed, s->machine);
    g_auto(GStrv) hosts = g_strsplit(g_strchomp(lines), "\n", -1);
    return tree ? race_open(&(race_setup){&j->launcher, j->race_folder, tree, hosts, s->plugins}, error) : NULL;
}
