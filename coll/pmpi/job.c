#include "pmpi/job.h"

#include "base/hash.h"
#include "pmpi/device.h"
#include "runtime/context.h"

#include <string.h>
#include <time.h>

enum { MIB = 1 << 20, DEFAULT_WORKSPACE_MIB = 1024, DEFAULT_START_SECONDS = 30, LARGEST_SETTING = 1 << 30 };

job_state job = {.unruled = "the program has not called MPI_Init"};

static bool may_pass_device_memory;

static _Noreturn void stop_job(const char *variable, const char *message)
{
    fprintf(stderr, "libcoll: %s: %s\n", variable, message);
    fflush(NULL);
#ifndef SMPI_H /* Its MPI_Abort exits with 0. */
    PMPI_Abort(MPI_COMM_WORLD, 2);
#endif
    _Exit(2);
}

static const char *text_setting(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static bool is_switched_on(const char *variable)
{
    const char *value = text_setting(variable);
    return value && strcmp(value, "0") != 0;
}

static int64_t number_setting(const char *variable, int64_t otherwise)
{
    const char *value = text_setting(variable);
    if (!value)
        return otherwise;
    char *end;
    int64_t number = strtoll(value, &end, 10);
    if (*end || number < 0 || number > LARGEST_SETTING)
        stop_job(variable, "give a whole number, with no unit");
    return number;
}

void job_read_settings(void)
{
    job.verbose = is_switched_on("COLL_VERBOSE");
    job.profile_path = text_setting("COLL_PROFILE");
    /* The library may load a runtime itself, only to look for devices. */
    may_pass_device_memory = text_setting("COLL_RULES") && device_runtimes_loaded() > 0;
}

#ifndef SMPI_H
/* A rank with no rules, or no drop-in, says nothing. A nonblocking barrier carries no data, matches none of that rank's
 * messages or blocking collectives, and can be given up. */
static void require_all_ranks(void)
{
    static const struct timespec pause = {.tv_nsec = 100000};
    double deadline = PMPI_Wtime() + number_setting("COLL_START_SECONDS", DEFAULT_START_SECONDS);
    MPI_Errhandler handler;
    PMPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Request request;
    int all_came = 0, status = PMPI_Ibarrier(MPI_COMM_WORLD, &request);
    while (!status && !(status = PMPI_Test(&request, &all_came, MPI_STATUS_IGNORE)) && !all_came &&
           PMPI_Wtime() < deadline)
        nanosleep(&pause, NULL);
    if (status || !all_came)
        stop_job(job.book ? "COLL_RULES" : "COLL_PROFILE",
                 "it or LD_PRELOAD is set on some ranks only; pass both to all, as with `mpirun -x`. If ranks are "
                 "only slow to start, raise COLL_START_SECONDS");
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    PMPI_Errhandler_free(&handler);
}
#else
/* Simulated ranks share one environment. */
static void require_all_ranks(void) {}
#endif

static int count_tag_blocks(void)
{
    int *highest, found;
    PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &highest, &found);
    return found ? (int)((*highest + INT64_C(1)) / CONTEXT_TAGS) : 1;
}

static void agree_on_settings(void)
{
    enum { RULES, NEGATED_RULES, HOST_MEMORY_ONLY, TAG_BLOCKS, PROFILE_WRITER, SETTINGS };
    job.watches_runtimes = job.book && !is_switched_on("COLL_HOST_MEMORY");
    /* Some libraries compare unsigned integers as signed. */
    int64_t rules = job.book ? (int64_t)(job.book->fingerprint >> 2) + 1 : 0;
    int64_t least[SETTINGS] = {
        [RULES] = rules,
        [NEGATED_RULES] = -rules,
        [HOST_MEMORY_ONLY] = !job.watches_runtimes || !(may_pass_device_memory || device_memory_is_possible()),
        [TAG_BLOCKS] = count_tag_blocks(),
        [PROFILE_WRITER] = job.profile_path ? job.rank : job.ranks,
    };
    PMPI_Allreduce(MPI_IN_PLACE, least, SETTINGS, MPI_INT64_T, MPI_MIN, job.reserved);
    if (least[RULES] != -least[NEGATED_RULES])
        stop_job("COLL_RULES", least[RULES] == 0
                                   ? "it is set on some ranks only; pass it to all, as with `mpirun -x COLL_RULES`"
                                   : "the rules differ between ranks; give every host the same file");
    job.tag_blocks = (int)least[TAG_BLOCKS];
    job.profile_writer = (int)least[PROFILE_WRITER];
    job.is_profiled = job.profile_writer < job.ranks;
    if (!least[HOST_MEMORY_ONLY]) {
        rules_free(job.book);
        job.book = NULL;
        job.unruled = "a rank may pass a GPU's memory; if none does, set COLL_HOST_MEMORY=1";
    }
}

static void learn_hosts(void)
{
    char name[MPI_MAX_PROCESSOR_NAME];
    int length;
    PMPI_Get_processor_name(name, &length);
    /* Platforms often name hosts without their domain. */
    const topology *machine = job.book ? job.book->machine : NULL;
    uint64_t mine = text_key(name);
    name[strcspn(name, ".")] = '\0';
    if (machine && !topology_find(machine, mine) && topology_find(machine, text_key(name)))
        mine = text_key(name);
    job.hosts = NEW_ARRAY(uint64_t, job.ranks);
    if (context_allgather(job.reserved, &mine, job.hosts, sizeof mine))
        stop_job("MPI_Init", "the ranks cannot exchange their hosts' names");
}

void job_open(void)
{
    const char *path = text_setting("COLL_RULES");
    reason why;
    job.unruled = "COLL_RULES is not set";
    if (!path && !job.profile_path)
        return;
    if (path && !(job.book = rules_from_file(path, &why)))
        stop_job("COLL_RULES", why.text);
    if (job.book)
        rules_trim(job.book);
    job.most_workspace = number_setting("COLL_WORKSPACE_MIB", DEFAULT_WORKSPACE_MIB) * MIB;
    require_all_ranks();
    PMPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &job.ranks);
    PMPI_Comm_dup(MPI_COMM_WORLD, &job.reserved);
    agree_on_settings();
    PMPI_Comm_set_errhandler(job.reserved, MPI_ERRORS_RETURN);
    learn_hosts();
    if (job.watches_runtimes)
        device_watch_runtimes();
    job.is_open = true;
}

void job_close(void)
{
    if (job.is_open)
        PMPI_Comm_free(&job.reserved);
    /* The rules and the hosts stay, for communicators that the program's callbacks free later. */
    job.is_open = job.is_profiled = false;
    job.unruled = "the program has called MPI_Finalize";
}
