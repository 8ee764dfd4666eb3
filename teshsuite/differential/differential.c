/* differential SEED ROUNDS [RUNTIME]: makes each drawn call twice, through the library and through the drop-in, and
 * compares all bytes. A round is one call of every collective.
 *
 * With RUNTIME, odd ranks load that stand-in for a GPU's runtime, and their buffers become its memory: any access but
 * MPI's own is then a fault. */
#include "base/hash.h"
#include "bindings.h"
#include "collectives/catalog.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>

static const drawn_call *on_device;

static void set_access(int access)
{
    if (on_device && (mprotect(on_device->input.memory, on_device->input.bytes, access) ||
                      mprotect(on_device->output.memory, on_device->output.bytes, access)))
        abort();
}

/* As much of a GPU-aware library as libcoll may rely on. */
int MPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf,
                 int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status)
{
    set_access(PROT_READ | PROT_WRITE);
    int result = PMPI_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source,
                               recvtag, comm, status);
    set_access(PROT_NONE);
    return result;
}

int MPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize, int *position,
             MPI_Comm comm)
{
    set_access(PROT_READ | PROT_WRITE);
    int result = PMPI_Pack(inbuf, incount, datatype, outbuf, outsize, position, comm);
    set_access(PROT_NONE);
    return result;
}

int MPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount, MPI_Datatype datatype,
               MPI_Comm comm)
{
    set_access(PROT_READ | PROT_WRITE);
    int result = PMPI_Unpack(inbuf, insize, position, outbuf, outcount, datatype, comm);
    set_access(PROT_NONE);
    return result;
}

static const char *difference(drawn_call *ours, const drawn_call *theirs)
{
    size_t from = ours->left_open[0];
    memcpy(ours->output.memory + from, theirs->output.memory + from, ours->left_open[1] - from);
    if (memcmp(ours->input.memory, theirs->input.memory, ours->input.bytes) != 0)
        return "the inputs differ";
    return memcmp(ours->output.memory, theirs->output.memory, ours->output.bytes) != 0 ? "the outputs differ" : NULL;
}

static bool compare_call(const collective *which, MPI_Comm comm, uint64_t seed, binding by, bool has_device)
{
    drawn_call ours, theirs;
    draw_call(&ours, which, comm, seed);
    draw_call(&theirs, which, comm, seed);
    int status = call_through(THE_LIBRARY, &theirs);
    on_device = has_device ? &ours : NULL;
    set_access(PROT_NONE);
    status |= call_through(by, &ours);
    set_access(PROT_READ | PROT_WRITE);
    on_device = NULL;
    const char *fault = status ? "an error" : difference(&ours, &theirs);
    if (fault)
        printf("%s, binding %d: %s\n", ours.words, by, fault);
    drawn_call_free(&ours);
    drawn_call_free(&theirs);
    return !fault;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int seed = atoi(argv[1]), rounds = atoi(argv[2]), rank, faults = 0, calls = 0, letter = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    bool has_device = argc > 3 && rank % 2;
    if (has_device && !dlopen(argv[3], RTLD_NOW))
        abort();

    /* The world, a duplicate, all ranks backwards, and all but the first. */
    MPI_Comm comms[4] = {MPI_COMM_WORLD};
    MPI_Comm_dup(MPI_COMM_WORLD, &comms[1]);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &comms[2]);
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0, rank, &comms[3]);
    MPI_Barrier(comms[2]);
    MPI_Barrier(comms[3]);
    MPI_Request wildcard;
    MPI_Irecv(&letter, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &wildcard);

    dice shared = {seed}, own = {hash_with(seed, rank)};
    for (int round = 0; round < rounds; round++)
        for (const collective *const *which = catalog; *which; which++) {
            MPI_Comm comm = comms[roll(&shared, 0, COUNT_OF(comms) - 1)];
            if ((*which)->call_mpi)
                faults +=
                    !compare_call(*which, comm, hash_with(seed, calls++), roll(&own, C, BINDINGS - 1), has_device);
        }

    MPI_Send(&(int){1}, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    faults += letter != 1;
    PMPI_Allreduce(MPI_IN_PLACE, &faults, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d faults in %d calls\n", faults, calls);
    MPI_Finalize();
    return faults > 0;
}
