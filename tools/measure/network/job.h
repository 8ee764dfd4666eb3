/* Which ranks share a host. Hosts are numbered in the order of their first ranks, and told apart by name, as libcoll's
 * topology files do. */
#ifndef COLLSIM_MEASURE_NETWORK_JOB_H
#define COLLSIM_MEASURE_NETWORK_JOB_H

typedef struct {
    char *name;
    int count, *ranks;
} job_host;

typedef struct {
    int ranks, hosts;
    int *host_of_rank;
    job_host *at;
} job;

/* All ranks call it. Only rank 0 gets the hosts. */
job job_gather(void);
void job_free(job *j);

#endif
