/* unchanged WHAT CASES: a plain MPI program that checks its collectives. WHAT is a collective, "commuting" for
 * allreduce with operators that commute, "parts" for all on communicators that come and go, or "threads". */
#include "cases.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const provider mpi = {MPI_Allreduce, MPI_Gather, MPI_Gatherv};
static int cases;

static int run_cases(case_result (*run)(test_case), MPI_Comm comm, bool commuting)
{
    int faults = 0;
    for (int number = 0; number < cases; number++) {
        case_result result =
            commuting && !case_commutes(number) ? (case_result){0} : run((test_case){&mpi, comm, number});
        if (result.status || result.fault)
            faults += printf("case %d: %s\n", number, result.status ? "an error" : result.fault) > 0;
    }
    return faults;
}

static int refuse_copy(MPI_Comm comm, int key, void *copies, void *in, void *out, int *flag)
{
    (void)comm, (void)key, (void)in, (void)out;
    ++*(int *)copies;
    *flag = 0;
    return MPI_SUCCESS;
}

static int run_on_parts(int rank)
{
    int faults = 0, key;
    MPI_Comm part;
    MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, &faults);
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0, -rank, &part);
    MPI_Comm_set_attr(part, key, &faults);
    int wrong = run_cases(case_allreduce, part, false) + run_cases(case_gather, part, false) +
                run_cases(case_gatherv, part, false);
#ifndef SMPI_H
    MPI_Comm between;
    int ranks, sum, others;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_delete_attr(part, key);
    MPI_Intercomm_create(part, 0, MPI_COMM_WORLD, rank == 0 ? ranks - 1 : 0, 0, &between);
    MPI_Comm_remote_size(between, &others);
    MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, MPI_SUM, between);
    wrong += sum != others;
    MPI_Comm_free(&between);
#endif
    MPI_Comm_free(&part);
    MPI_Comm_free_keyval(&key);
    return faults + wrong;
}

/* Gives NULL if all is well. */
static void *sum_repeatedly(void *parent)
{
    int ranks, wrong = 0;
    for (int i = 0, sum; i < cases; i++) {
        MPI_Comm own;
        MPI_Comm_dup(*(MPI_Comm *)parent, &own);
        MPI_Comm_size(own, &ranks);
        MPI_Allreduce(&i, &sum, 1, MPI_INT, MPI_SUM, own);
        wrong += sum != i * ranks;
        MPI_Comm_free(&own);
    }
    return wrong ? parent : NULL;
}

static int run_threads(void)
{
    enum { THREADS = 3 };
    pthread_t threads[THREADS];
    MPI_Comm parents[THREADS];
    int faults = 0;
    for (int i = 0; i < THREADS; i++) {
        MPI_Comm_dup(MPI_COMM_WORLD, &parents[i]);
        pthread_create(&threads[i], NULL, sum_repeatedly, &parents[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        void *wrong;
        pthread_join(threads[i], &wrong);
        faults += wrong != NULL;
    }
    return faults;
}

int main(int argc, char **argv)
{
    const char *what = argv[1];
    int rank, level, faults, total;
    bool threads = strcmp(what, "threads") == 0;
    cases = atoi(argv[2]);
    MPI_Init_thread(&argc, &argv, threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (threads)
        faults = run_threads();
    else if (strcmp(what, "parts") == 0)
        faults = run_on_parts(rank);
    else
        faults = run_cases(strcmp(what, "gather") == 0    ? case_gather
                           : strcmp(what, "gatherv") == 0 ? case_gatherv
                                                          : case_allreduce,
                           MPI_COMM_WORLD, strcmp(what, "commuting") == 0);
    MPI_Reduce(&faults, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d faults\n", total);
    MPI_Finalize();
    return 0;
}
