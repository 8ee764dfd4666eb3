/* coll-race-MPI PLAN: times the plan's candidates on the machine that it is started on, and prints the results. */
#include "base/json_file.h"
#include "measure/race/heat.h"
#include "measure/race/lines.h"
#include "measure/race/shared_clock.h"
#include "runtime/context.h"

#include <string.h>

enum { EXIT_BAD_INPUT = 2 };

static int rank, ranks;

/* Only rank 0 need see the file. */
static json_t *share_plan(const char *path, reason *why)
{
    reason cause;
    because_in(&cause, path, "rank 0 cannot read it");
    json_t *json = rank == 0 ? json_file_read(path, &cause) : NULL;
    char *text = json ? json_dumps(json, JSON_COMPACT) : NULL;
    int length = text ? (int)strlen(text) + 1 : 0;
    MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (length == 0) {
        because(why, "%.250s. It must lie where the job's first host can read it", cause.text);
        return NULL;
    }
    text = text ? text : NEW_ARRAY(char, length);
    MPI_Bcast(text, length, MPI_CHAR, 0, MPI_COMM_WORLD);
    json = json ? json : json_loads(text, 0, NULL);
    free(text);
    return json;
}

static const char *planned_host(const race_plan *plan, int of_rank)
{
    const char *name = json_string_value(json_array_get(plan->placement, of_rank));
    return name ? name : "";
}

/* A platform may have invented names, so only a host that the topology knows must be the planned one. */
static bool check_placement(const race_plan *plan, const topology *machine, reason *why)
{
    if ((int)json_array_size(plan->placement) != ranks)
        return because(why, "the plan is for %zu ranks, and this job has %d%s", json_array_size(plan->placement), ranks,
                       ranks == 1 ? "; is the launcher another MPI's?" : "");
    char name[MPI_MAX_PROCESSOR_NAME];
    int length, known_names;
    MPI_Get_processor_name(name, &length);
    known_names = topology_find(machine, text_key(name)) != NULL;
    MPI_Allreduce(MPI_IN_PLACE, &known_names, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    int moved = known_names && strcmp(name, planned_host(plan, rank)) != 0 ? rank : ranks;
    MPI_Allreduce(MPI_IN_PLACE, &moved, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return moved == ranks || because(why, "rank %d is no longer on %.100s; run all steps inside one allocation", moved,
                                     planned_host(plan, moved));
}

static bool run_heat(const race_plan *plan, heat *h, const topology *machine, reason *why)
{
    int position = MPI_UNDEFINED;
    bool is_whole_job = h->members.count == ranks;
    uint64_t *hosts = NEW_ARRAY(uint64_t, h->members.count);
    for (int i = 0; i < h->members.count; i++) {
        hosts[i] = text_key(planned_host(plan, h->members.at[i]));
        position = h->members.at[i] == rank ? i : position;
        is_whole_job &= h->members.at[i] == i;
    }
    layout *where = layout_new(machine, hosts, h->members.count, why);
    free(hosts);
    if (!where)
        return false;
    where->one_local_receive = needs_one_local_receive();
    MPI_Comm comm = MPI_COMM_WORLD;
    if (!is_whole_job)
        MPI_Comm_split(MPI_COMM_WORLD, position == MPI_UNDEFINED ? MPI_UNDEFINED : 0, position, &comm);
    if (comm != MPI_COMM_NULL)
        heat_run(plan, h, comm, where);
    if (!is_whole_job && comm != MPI_COMM_NULL)
        MPI_Comm_free(&comm);
    if (!is_whole_job)
        idle_barrier(MPI_COMM_WORLD);
    layout_free(where);
    return true;
}

static bool run_plan(const char *path, reason *why)
{
    json_t *json = share_plan(path, why);
    race_plan plan = {0};
    topology *machine = json && race_plan_from_json(json, &plan, why) ? topology_from_json(plan.topology, why) : NULL;
    bool going = machine && check_placement(&plan, machine, why);
    for (int i = 0; going && i < plan.heats.count; i++)
        going = run_heat(&plan, &plan.heats.at[i], machine, why);
    race_plan_clear(&plan);
    topology_free(machine);
    json_decref(json);
    return going;
}

static bool print_hosts(void)
{
    char name[MPI_MAX_PROCESSOR_NAME] = "";
    int length;
    MPI_Get_processor_name(name, &length);
    host_line own = {rank, ranks}, *all = NEW_ARRAY(host_line, rank == 0 ? ranks : 1);
    snprintf(own.name, sizeof own.name, "%.*s", HOST_NAME_LENGTH - 1, name);
    MPI_Gather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, 0, MPI_COMM_WORLD);
    for (int i = 0; rank == 0 && i < ranks; i++)
        host_line_print(&all[i], stdout);
    free(all);
    return true;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    reason why = {"give the plan's file, as in: mpirun coll-race race-1.json > race-1.results"};
    bool done = argc == 2 && (strcmp(argv[1], HOSTS_OPTION) == 0 ? print_hosts() : run_plan(argv[1], &why));
    if (!done && rank == 0)
        fprintf(stderr, "coll-race: %s\n", why.text);
    MPI_Finalize();
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
