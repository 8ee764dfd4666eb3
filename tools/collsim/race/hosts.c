#include "race/hosts.h"

#include "measure/race/lines.h"
#include "support/problem.h"

typedef struct {
    const launcher *launcher;
    GPtrArray *names;
    int ranks;
} roll_call;

static bool take_line(const char *text, void *user, GError **error)
{
    roll_call *call = user;
    host_line line;
    if (!host_line_read(text, &line))
        return true;
    if (line.rank == 0 && call->names->len > 0)
        return bad_input(
            error,
            "%s started a program of %s as several jobs, not as the ranks of one; "
            "give --mpi with the name of the launcher's MPI, or give srun its own --mpi, such as pmi2 or pmix",
            call->launcher->words[0], call->launcher->mpi);
    call->ranks = line.ranks;
    if (line.rank == (int)call->names->len)
        g_ptr_array_add(call->names, g_strdup(line.name));
    return true;
}

static bool has_all_ranks(const void *user)
{
    const roll_call *call = user;
    return call->ranks > 0 && call->ranks == (int)call->names->len;
}

GStrv race_job_hosts(const launcher *how, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    roll_call call = {how, names};
    g_autoptr(GError) cause = NULL;
    job_listener listener = {take_line, has_all_ranks, &call};
    if (!launcher_run(how, RACE_PROGRAM, (const char *[]){HOSTS_OPTION, NULL}, listener, &cause)) {
        g_set_error(error, cause->domain, cause->code, "cannot start a job of %s: %s", how->mpi, cause->message);
        return NULL;
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&names), false);
}
