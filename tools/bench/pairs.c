/* Usage: pairs latency|stream BYTES... Times the patterns of osu_latency and osu_mbw_mr between each rank of the first
 * half and its twin in the second, and prints a table that `collsim platform fit` reads. It is for simulations, where
 * a few repeats are enough. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 4, WINDOW = 64, REPLY_BYTES = 4 };
static const double MEGA = 1e6;

static void send_or_receive(int sends, void *data, int bytes, int peer)
{
    if (sends)
        MPI_Send(data, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(data, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void ping_pong(int leads, void *data, int bytes, int peer)
{
    send_or_receive(leads, data, bytes, peer);
    send_or_receive(!leads, data, bytes, peer);
}

static void stream(int leads, void *data, int bytes, int peer)
{
    MPI_Request requests[WINDOW];
    for (int i = 0; i < WINDOW; i++)
        if (leads)
            MPI_Isend(data, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests[i]);
        else
            MPI_Irecv(data, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests[i]);
    MPI_Waitall(WINDOW, requests, MPI_STATUSES_IGNORE);
    send_or_receive(!leads, data, REPLY_BYTES, peer);
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int pairs = ranks / 2, leads = rank < pairs, peer = (rank + pairs) % ranks;
    int streams = argc > 1 && strcmp(argv[1], "stream") == 0;
    if (rank == 0 && streams)
        printf("# OSU MPI Multiple Bandwidth / Message Rate Test\n# [ pairs: %d ] [ window size: %d ]\n"
               "# Size MB/s Messages/s\n",
               pairs, WINDOW);
    else if (rank == 0)
        printf("# OSU MPI Latency Test\n# Size Latency (us)\n");
    for (int i = 2; i < argc; i++) {
        int bytes = (int)strtol(argv[i], NULL, 10);
        void *data = calloc((size_t)bytes + REPLY_BYTES, 1);
        double start = 0;
        MPI_Barrier(MPI_COMM_WORLD);
        for (int repeat = -1; repeat < REPEATS; repeat++) {
            start = repeat == 0 ? MPI_Wtime() : start;
            (streams ? stream : ping_pong)(leads, data, bytes, peer);
        }
        double end = MPI_Wtime(), reading_clock = MPI_Wtime() - end; /* microseconds, on some platforms */
        double seconds = (end - start - reading_clock) / REPEATS, messages = pairs * WINDOW / seconds;
        if (rank == 0 && streams)
            printf("%d %.4f %.2f\n", bytes, bytes * messages / MEGA, messages);
        else if (rank == 0)
            printf("%d %.4f\n", bytes, seconds / 2 * MEGA);
        free(data);
    }
    MPI_Finalize();
    return 0;
}
