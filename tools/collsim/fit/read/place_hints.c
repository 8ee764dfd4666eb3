/* A wrong place is worse than none. So a job of several hosts tells nothing by itself: both ranks may be on its first.
 */
#include "fit/read/place_hints.h"

#include "support/pattern.h"

#define INSIDE_LABEL "\\b(intra[-_ ]?(node|host|socket)|inter[-_ ]?socket|(same|single)[-_ ](node|host))"
#define BETWEEN_LABEL "\\b(inter[-_ ]?(node|host)|(between|across)( two| 2)? (nodes|hosts))"

#define JOB_HOSTS "\\b(?:SLURM_NNODES|SLURM_JOB_NUM_NODES|NumNodes|PBS_NUM_NODES) ?[=:] ?(\\d+)"
#define LAUNCHER "\\b(mpirun|mpiexec|srun|aprun)\\b"
#define SRUN_HOSTS "\\bsrun\\b.* (?:(?-i:-N) ?|--nodes[= ])(\\d+)\\b"
#define RANKS " (?:(?-i:-n|--?np) ?|--ntasks[= ])(\\d+)\\b"
#define ONE_RANK_A_HOST " --?(npernode|ppn|perhost|(n?tasks)-per-node)[= ]1\\b|\\bppr:1:node| --?pernode\\b"
#define HOST_LIST " (?:(?-i:-H)|--?hosts?)[= ]([\\w.-]+)(?::(\\d+))?(?:,([\\w.-]+)(?::\\d+)?)?(,)?"
#define SHARED_MEMORY_ONLY "\\bbtl[= ](self,(vader|sm)|(vader|sm),self)( |$)"

/* Intel MPI with I_MPI_DEBUG, and Open MPI with --report-bindings. */
#define INTEL_RANK "MPI startup\\(\\): +(\\d{1,7}) +\\d+ +([\\w.-]+)"
#define OPEN_MPI_RANK "^\\[([\\w.-]+):\\d+\\] (?:MCW )?rank (\\d{1,7}) (?:is not )?bound"

place_hints place_hints_new(void)
{
    return (place_hints){.host_of_rank = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void place_hints_clear(place_hints *hints) { g_hash_table_unref(hints->host_of_rank); }

/* The number in the pattern's first group, or 0. */
static long number_in(const char *pattern, const char *line)
{
    g_auto(GStrv) groups = pattern_groups(pattern, line);
    return groups ? strtol(groups[1], NULL, 10) : 0;
}

static pair_place place_from_host_list(const char *line)
{
    enum { FIRST = 1, FIRST_SLOTS, SECOND, MORE };
    g_auto(GStrv) list = pattern_groups(HOST_LIST, line);
    if (!list || *list[MORE])
        return PLACE_UNKNOWN;
    if (!*list[SECOND] || g_str_equal(list[FIRST], list[SECOND]))
        return PLACE_INSIDE_A_HOST;
    /* Without slots, some launchers fill the first host's cores before they use the second. */
    bool first_takes_one = g_str_equal(list[FIRST_SLOTS], "1") || (!*list[FIRST_SLOTS] && !strstr(list[0], "-hosts"));
    return first_takes_one && number_in(RANKS, line) <= 2 ? PLACE_BETWEEN_HOSTS : PLACE_UNKNOWN;
}

static pair_place place_from_command(const char *line)
{
    long hosts = number_in(SRUN_HOSTS, line), ranks = number_in(RANKS, line);
    if (hosts == 1 || pattern_matches(SHARED_MEMORY_ONLY, line))
        return PLACE_INSIDE_A_HOST;
    bool deals_two_ranks = ranks == 2 && pattern_matches(" --?map-by[= ]node\\b", line);
    if ((hosts > 1 && ranks == hosts) || deals_two_ranks || pattern_matches(ONE_RANK_A_HOST, line))
        return PLACE_BETWEEN_HOSTS;
    return place_from_host_list(line);
}

static void add_rank(place_hints *hints, const char *rank, const char *host)
{
    g_hash_table_insert(hints->host_of_rank, GINT_TO_POINTER(strtol(rank, NULL, 10)), g_strdup(host));
}

void place_hints_read(place_hints *hints, const char *line)
{
    g_auto(GStrv) intel = pattern_groups(INTEL_RANK, line);
    g_auto(GStrv) open_mpi = pattern_groups(OPEN_MPI_RANK, line);
    if (intel)
        add_rank(hints, intel[1], intel[2]);
    if (open_mpi)
        add_rank(hints, open_mpi[2], open_mpi[1]);

    long job_hosts = number_in(JOB_HOSTS, line);
    if (job_hosts > 0)
        hints->of_job = job_hosts == 1 ? PLACE_INSIDE_A_HOST : PLACE_UNKNOWN;
    if (pattern_matches(LAUNCHER, line) && !pattern_matches("^\\w+: ", line)) /* not "srun: job 7 queued" */
        hints->of_command = place_from_command(line);

    bool says_inside = pattern_matches(INSIDE_LABEL, line), says_between = pattern_matches(BETWEEN_LABEL, line);
    if (says_inside != says_between)
        hints->of_label = says_inside ? PLACE_INSIDE_A_HOST : PLACE_BETWEEN_HOSTS;
}

pair_place place_hints_judge(const place_hints *hints, int partner)
{
    const char *first = g_hash_table_lookup(hints->host_of_rank, GINT_TO_POINTER(0));
    const char *second = g_hash_table_lookup(hints->host_of_rank, GINT_TO_POINTER(partner));
    if (first && second)
        return g_str_equal(first, second) ? PLACE_INSIDE_A_HOST : PLACE_BETWEEN_HOSTS;
    if (hints->of_job != PLACE_UNKNOWN)
        return hints->of_job;
    return hints->of_command != PLACE_UNKNOWN ? hints->of_command : hints->of_label;
}

void place_hints_end_run(place_hints *hints)
{
    hints->of_command = hints->of_label = PLACE_UNKNOWN;
    g_hash_table_remove_all(hints->host_of_rank);
}
