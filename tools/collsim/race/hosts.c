#include "race/hosts.h"

#include "measure/race/lines.h"
#include "support/problem.h"

typedef struct {
    const launcher *launcher;
    GPtrArray *names;
    int ranks;
} host_query;

static bool take_line(const char *text, void *user, GError **error)
{
    host_query *query = user;
    host_line line;
    if (!host_line_read(text, &line))
        return true;
    if (line.rank == 0 && query->names->len > 0)
        return bad_input(
            error,
            "%s started a program of %s as several jobs, not as the ranks of one; "
            "give --mpi with the name of the launcher's MPI, or give srun its own --mpi, such as pmi2 or pmix",
            query->launcher->words[0], query->launcher->mpi);
    query->ranks = line.ranks;
    if (line.rank == (int)query->names->len)
        g_ptr_array_add(query->names, g_strdup(line.name));
    return true;
}

static bool has_all_ranks(const void *user)
{
    const host_query *query = user;
    return query->ranks > 0 && query->ranks == (int)query->names->len;
}

GStrv race_job_hosts(const launcher *how, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    host_query query = {how, names};
    g_autoptr(GError) cause = NULL;
    job_listener listener = {take_line, has_all_ranks, &query};
    if (!launcher_run(how, RACE_PROGRAM, (const char *[]){HOSTS_OPTION, NULL}, listener, &cause)) {
        g_set_error(error, cause->domain, cause->code, "cannot start a job of %s: %s", how->mpi, cause->message);
        return NULL;
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&names), false);
}
