/* Tells how a job ended, naming the ranks. SimGrid itself exits with 0 after a deadlock or an MPI_Abort. */
#include "job/job.h"

#include "support/problem.h"

#include <sys/wait.h>

static bool blame_culprit(const job *spec, const launch *record, GError **error)
{
    const process *p = &record->processes[record->culprit];
    if (p->state == PROCESS_NOT_LOADED && !p->code)
        return bad_input(error, "cannot run %s: %s; build it with smpicc", p->argv[0], record->load_error);
    g_autofree char *who =
        g_strdup_printf("rank %d (%s on %s)", record->culprit, p->argv[0],
                        machine_host_name(spec->machine, spec->placement->host_of_rank[record->culprit]));
    if (p->state == PROCESS_NOT_LOADED)
        return failure(error, "%s could not start: %s; use fewer ranks", who, record->load_error);
    if (p->state == PROCESS_ABORTED)
        return failure(error, "%s called MPI_Abort with code %d", who, p->code);
    if (p->state == PROCESS_CRASHED)
        return failure(error, "%s crashed: %s", who, g_strsignal(p->code));
    return failure(error, "%s exited with status %d, which ended the job", who, p->code);
}

typedef bool process_test(const process *p, int code);

static bool is_waiting(const process *p, int code) { return (void)code, p->state == PROCESS_RUNNING; }
static bool exited_with(const process *p, int code) { return p->state == PROCESS_EXITED && p->code == code; }
static bool left_early(const process *p, int code) { return exited_with(p, code) && p->in_mpi; }

/* Gives "rank 3" or "ranks 0-2,5", or NULL if none passes. */
static char *name_ranks(const launch *record, process_test *passes, int code)
{
    g_autofree int *ranks = g_new(int, record->ranks);
    int count = 0;
    for (int rank = 0; rank < record->ranks; rank++)
        if (passes(&record->processes[rank], code))
            ranks[count++] = rank;
    g_autofree char *list = format_ranks(ranks, count);
    return count ? g_strdup_printf("rank%s %s", count > 1 ? "s" : "", list) : NULL;
}

static bool judge_ranks(const launch *record, GError **error)
{
    enum { MOST_LISTED_CODES = 16 };
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    for (int rank = 0; rank < record->ranks && g_hash_table_size(codes) < MOST_LISTED_CODES; rank++) {
        int code = record->processes[rank].code;
        g_autofree char *who =
            code && g_hash_table_add(codes, GINT_TO_POINTER(code)) ? name_ranks(record, exited_with, code) : NULL;
        if (who)
            g_string_append_printf(faults, "; %s exited with status %d", who, code);
    }
    g_autofree char *early = name_ranks(record, left_early, 0), *waiting = name_ranks(record, is_waiting, 0);
    if (early)
        g_string_append_printf(faults, "; %s exited without calling MPI_Finalize", early);
    if (waiting)
        g_string_append_printf(faults, "; deadlock: %s never finished", waiting);
    return !faults->len || failure(error, "%s", faults->str + strlen("; "));
}

bool job_judge(const job *spec, const launch *record, int status, GError **error)
{
    if (record->culprit >= 0)
        return blame_culprit(spec, record, error);
    if (*record->load_error)
        return failure(error, "cannot start the launcher: %s", record->load_error);
    if (record->ran_to_the_end)
        return judge_ranks(record, error);
    g_autofree char *waiting = name_ranks(record, is_waiting, 0);
    return failure(error, "the simulation stopped (%s) before %s had finished; --verbose shows SimGrid's log",
                   WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it exited", waiting ? waiting : "it");
}
