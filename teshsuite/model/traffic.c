/* Usage: traffic KIND,FROM,TO,BYTES...
 *
 * All ranks start at one instant, go through the list, and wait for what they posted. Each prints the time it took.
 * A message's KIND is how it is sent: isend, send, ssend, or `any` for an isend that is received from any source.
 * With `reduce`, rank FROM sums BYTES; with `allreduce`, all ranks do. */
#include <mpi.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double START_S = 1;

typedef struct {
    const char *kind;
    int from, to, bytes;
} operation;

static int next_number(void) { return (int)strtol(strtok(NULL, ","), NULL, 10); }

static operation parse(char *text)
{
    operation read = {.kind = strtok(text, ",")};
    read.from = next_number();
    read.to = next_number();
    read.bytes = next_number();
    return read;
}

/* Fills two requests, for the receive and the send. */
static void take_part(operation each, int rank, int tag, MPI_Request *requests)
{
    char *in = SMPI_SHARED_MALLOC(each.bytes + 1), *out = SMPI_SHARED_MALLOC(each.bytes + 1);
    int doubles = each.bytes / (int)sizeof(double);
    requests[0] = requests[1] = MPI_REQUEST_NULL;
    if (strcmp(each.kind, "allreduce") == 0) {
        MPI_Allreduce(in, out, doubles, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        return;
    }
    if (strcmp(each.kind, "reduce") == 0) {
        if (rank == each.from)
            MPI_Reduce_local(in, out, doubles, MPI_DOUBLE, MPI_SUM);
        return;
    }
    int source = strcmp(each.kind, "any") == 0 ? MPI_ANY_SOURCE : each.from;
    if (rank == each.to)
        MPI_Irecv(out, each.bytes, MPI_BYTE, source, tag, MPI_COMM_WORLD, &requests[0]);
    if (rank != each.from)
        return;
    if (strcmp(each.kind, "send") == 0)
        MPI_Send(in, each.bytes, MPI_BYTE, each.to, tag, MPI_COMM_WORLD);
    else if (strcmp(each.kind, "ssend") == 0)
        MPI_Ssend(in, each.bytes, MPI_BYTE, each.to, tag, MPI_COMM_WORLD);
    else
        MPI_Isend(in, each.bytes, MPI_BYTE, each.to, tag, MPI_COMM_WORLD, &requests[1]);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Request *requests = calloc(2 * argc, sizeof *requests);
    sg_actor_sleep_until(START_S);
    for (int i = 0; i < argc - 1; i++)
        take_part(parse(argv[i + 1]), rank, i, &requests[2 * i]);
    MPI_Waitall(2 * (argc - 1), requests, MPI_STATUSES_IGNORE);
    printf("%d %.12f\n", rank, simgrid_get_clock() - START_S);
    free(requests);
    MPI_Finalize();
    return 0;
}
