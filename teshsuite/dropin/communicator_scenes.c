/* Communicators that are many, short-lived, between groups or jobs, in threads, or the library's own. */
#include "scene.h"

#include <pthread.h>
#include <time.h>

static void one_sum(void) { sum_on(WORLD, 1); }

static void used_once(void)
{
    for (int i = 0; i < 3; i++) {
        MPI_Comm part;
        MPI_Comm_split(WORLD, 0, -rank, &part);
        sum_on(part, i);
        MPI_Comm_free(&part);
    }
}

/* Nearly as many as MPICH allows, or more than the drop-in serves. The last are made after others were freed. Only the
 * first rank holds the many, so it runs out alone. */
static void many(void)
{
#ifdef OPEN_MPI
    enum { MANY = 2100 };
#else
    enum { MANY = 2030 };
#endif
    static MPI_Comm own[MANY];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < MANY && rank == 0; i++)
            if (round == 0) {
                MPI_Comm_dup(MPI_COMM_SELF, &own[i]);
                sum_on(own[i], 1);
                sum_on(own[i], 2);
            } else
                MPI_Comm_free(&own[i]);
        MPI_Comm all;
        MPI_Comm_split(WORLD, 0, rank, &all);
        for (int call = 0; call < 4; call++)
            sum_on(all, call);
        MPI_Comm_free(&all);
    }
}

static void between_groups(void)
{
    MPI_Comm part, between;
    int others, sum;
    MPI_Comm_split(WORLD, rank == 0, rank, &part);
    MPI_Intercomm_create(part, 0, WORLD, rank == 0, 0, &between);
    MPI_Comm_remote_size(between, &others);
    for (int call = 0; call < 2; call++) {
        MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, MPI_SUM, between);
        CHECK(sum == others);
    }
    MPI_Comm_free(&between);
    MPI_Comm_free(&part);
}

/* The child has no drop-in. */
static void spawn(void)
{
    MPI_Comm between, merged;
    MPI_Comm_get_parent(&between);
    bool is_child = between != MPI_COMM_NULL;
    if (!is_child)
        MPI_Comm_spawn("env", (char *[]){"LD_PRELOAD=", program, "spawn", NULL}, 1, MPI_INFO_NULL, 0, WORLD, &between,
                       MPI_ERRCODES_IGNORE);
    MPI_Intercomm_merge(between, is_child, &merged);
    for (int call = 0; call < 3; call++)
        sum_on(merged, call);
    MPI_Comm_free(&merged);
    MPI_Comm_disconnect(&between);
}

typedef struct {
    MPI_Comm parent;
    int value;
} thread_work;

static void *sum_in_thread(void *argument)
{
    const thread_work *work = argument;
    for (int i = 0; i < 5; i++) {
        MPI_Comm own;
        MPI_Comm_dup(work->parent, &own);
        for (int call = 0; call < 3; call++)
            sum_on(own, work->value + call);
        MPI_Comm_free(&own);
    }
    return NULL;
}

static void threads(void)
{
    enum { THREADS = 3 };
    pthread_t running[THREADS];
    thread_work work[THREADS];
    for (int i = 0; i < THREADS; i++) {
        work[i].value = 100 * i;
        MPI_Comm_dup(WORLD, &work[i].parent);
        pthread_create(&running[i], NULL, sum_in_thread, &work[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(running[i], NULL);
}

/* The second rank enters the collective only once the first rank's long message has come. */
static void progress(void)
{
    static char letter[1 << 20];
    MPI_Request sent;
    if (rank == 0) {
        MPI_Issend(letter, sizeof letter, MPI_BYTE, 1, 0, WORLD, &sent);
        sum_on(WORLD, 1);
        MPI_Wait(&sent, MPI_STATUS_IGNORE);
        return;
    }
    MPI_Recv(letter, sizeof letter, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
    sum_on(WORLD, 1);
}

static void file_io(void)
{
    MPI_File file;
    int read[2] = {0};
    CHECK(!MPI_File_open(WORLD, "written", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
    CHECK(
        !MPI_File_write_at_all(file, rank * (MPI_Offset)sizeof rank, &(int){rank + 1}, 1, MPI_INT, MPI_STATUS_IGNORE));
    MPI_File_sync(file);
    MPI_Barrier(WORLD);
    MPI_File_sync(file);
    MPI_File_read_at_all(file, 0, read, 2, MPI_INT, MPI_STATUS_IGNORE);
    CHECK(read[0] == 1 && read[1] == 2);
    MPI_File_close(&file);
}

static int sum_on_delete(MPI_Comm comm, int key, void *value, void *extra)
{
    (void)key, (void)value, (void)extra;
    sum_on(comm == MPI_COMM_SELF ? WORLD : comm, 1);
    return MPI_SUCCESS;
}

/* Callbacks call collectives as a communicator is freed, and in MPI_Finalize. */
static void callbacks(void)
{
    int key;
    MPI_Comm part;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, sum_on_delete, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_split(WORLD, 0, rank, &part);
    MPI_Comm_set_attr(part, key, NULL);
    sum_on(part, 1);
    sum_on(part, 2);
    MPI_Comm_free(&part);
}

/* The second rank comes 20 ms late to each of 5 long sums. */
static void late(void)
{
    static double data[1000];
    for (int call = 0; call < 5; call++) {
        nanosleep(&(struct timespec){.tv_nsec = rank == 1 ? 20000000 : 0}, NULL);
        MPI_Allreduce(MPI_IN_PLACE, data, 1000, MPI_DOUBLE, MPI_SUM, WORLD);
    }
}

const scene communicator_scenes[] = {{"one-sum", one_sum},
                                     {"used-once", used_once},
                                     {"many", many},
                                     {"between-groups", between_groups},
                                     {"spawn", spawn},
                                     {"threads", threads},
                                     {"progress", progress},
                                     {"file-io", file_io},
                                     {"callbacks", callbacks},
                                     {"late", late},
                                     {0}};
