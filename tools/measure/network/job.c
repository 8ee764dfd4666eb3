#include "measure/network/job.h"

#include "measure/network/hierarchy/basics.h"

#include <mpi.h>
#include <string.h>

typedef char host_name[MPI_MAX_PROCESSOR_NAME + 1];

/* Ranks of a host are mostly neighbours, so the search starts at the newest. */
static int find_or_add_host(job *j, const char *name)
{
    for (int host = j->hosts - 1; host >= 0; host--)
        if (strcmp(j->at[host].name, name) == 0)
            return host;
    j->at[j->hosts].name = memcpy(allocate_zeroed(strlen(name) + 1, 1), name, strlen(name) + 1);
    return j->hosts++;
}

job job_gather(void)
{
    job j = {0};
    int rank, length;
    host_name own = "";
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &j.ranks);
    MPI_Get_processor_name(own, &length);
    AUTO_FREE host_name *names = allocate_zeroed(rank == 0 ? j.ranks : 1, sizeof *names);
    MPI_Gather(own, sizeof own, MPI_CHAR, names, sizeof own, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (rank != 0)
        return j;

    j.host_of_rank = allocate_zeroed(j.ranks, sizeof *j.host_of_rank);
    j.at = allocate_zeroed(j.ranks, sizeof *j.at);
    for (rank = 0; rank < j.ranks; rank++) {
        j.host_of_rank[rank] = find_or_add_host(&j, names[rank]);
        j.at[j.host_of_rank[rank]].count++;
    }
    for (int host = 0; host < j.hosts; host++) {
        j.at[host].ranks = allocate_zeroed(j.at[host].count, sizeof(int));
        j.at[host].count = 0;
    }
    for (rank = 0; rank < j.ranks; rank++) {
        job_host *host = &j.at[j.host_of_rank[rank]];
        host->ranks[host->count++] = rank;
    }
    return j;
}

void job_free(job *j)
{
    for (int host = 0; host < j->hosts; host++) {
        free(j->at[host].name);
        free(j->at[host].ranks);
    }
    free(j->at);
    free(j->host_of_rank);
}
