/* Two library functions are replaced here, for SimGrid too: memcpy, through which all payload moves, and C++'s new[],
 * from which SMPI's collectives get their scratch. Until payload_choose, both do what they always do. */
#include "simgrid/payload.h"

#include "simgrid/hook.h"
#include "simgrid/huge_pages.h"
#include "simgrid/recorder.h"

#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { ALIGNMENT = 64, DISTINCT_ADDRESSES = 1024, PARTS_OF_ADDRESS_LIMIT = 8 };
/* Smaller arrays may be a collective's own lists of requests, a few for each rank. */
enum { CONTROL_BYTES = 32 << 10, CONTROL_BYTES_A_RANK = 32 };
#define LARGEST_SHARED_RANGE ((size_t)1 << 44)

/* No system gives out addresses from here to twice this unasked, so they fault without counting against `ulimit -v`. */
#define NEVER_MAPPED ((uintptr_t)1 << 53)

static char *shared_range;
static size_t shared_length;
static bool sharing, kept_apart;
static size_t least_scratch = SIZE_MAX;

static bool is_shared(const void *memory) { return (uintptr_t)memory - (uintptr_t)shared_range < shared_length; }

/* Under `ulimit -v` it must leave room for the ranks' stacks and scratch. */
static size_t longest_shared_range(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    return LESSER(LARGEST_SHARED_RANGE, limit.rlim_cur / PARTS_OF_ADDRESS_LIMIT);
}

void payload_choose(bool real_data, int ranks)
{
    least_scratch = CONTROL_BYTES + CONTROL_BYTES_A_RANK * (size_t)ranks;
    sharing = !real_data;
    for (size_t length = longest_shared_range(); sharing && !shared_length && length; length /= 2) {
        shared_range = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        shared_length = shared_range == MAP_FAILED ? 0 : length;
    }
}

void payload_keep_apart(void)
{
    kept_apart = true;
    if (shared_length)
        munmap(shared_range, shared_length);
    shared_range = (char *)NEVER_MAPPED; /* NOLINT(performance-no-int-to-ptr) */
    shared_length = NEVER_MAPPED;
}

/* Even where payload overlaps, addresses differ, since algorithms compare those of their buffers. */
static size_t next_offset(size_t bytes)
{
    static size_t next;
    size_t offset = next;
    next = kept_apart ? offset + (bytes / ALIGNMENT + 2) * ALIGNMENT
                      : (offset + ALIGNMENT) % ((size_t)(DISTINCT_ADDRESSES * ALIGNMENT));
    return offset;
}

static void *allocate(size_t bytes, bool fully_used)
{
    size_t offset = next_offset(bytes);
    if (sharing && offset + bytes < shared_length)
        return shared_range + offset;
    void *memory = fully_used ? huge_allocate(bytes + 1) : malloc(bytes + 1);
    if (!memory) {
        fprintf(stderr, "cannot allocate %zu bytes\n", bytes);
        abort();
    }
    return memory;
}

void *payload_allocate(size_t bytes) { return allocate(bytes, true); }

void payload_release(void *memory)
{
    if (!is_shared(memory))
        free(memory);
}

/* Two reduce-scatters keep payload in memory from malloc, as much as a whole input on every rank: one as scratch, the
 * other to pack derived types. While they run, no long copy is made, so those pages are never touched. */
#define BUTTERFLY "_ZN7simgrid4smpi30reduce_scatter__ompi_butterflyEPKvPvPKiPNS0_8DatatypeEPNS0_2OpEPNS0_4CommE"
#define DOUBLING "_ZN7simgrid4smpi25reduce_scatter__mpich_rdbEPKvPvPKiPNS0_8DatatypeEPNS0_2OpEPNS0_4CommE"

typedef int reduce_scatter(const void *in, void *out, const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
reduce_scatter butterfly __asm__(BUTTERFLY);
reduce_scatter doubling __asm__(DOUBLING);

static int ranks_using_malloc;

int butterfly(const void *in, void *out, const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    FIND_ORIGINAL(butterfly, BUTTERFLY);
    ranks_using_malloc++;
    int status = original(in, out, counts, type, op, comm);
    ranks_using_malloc--;
    return status;
}

int doubling(const void *in, void *out, const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    FIND_ORIGINAL(doubling, DOUBLING);
    ranks_using_malloc++;
    int status = original(in, out, counts, type, op, comm);
    ranks_using_malloc--;
    return status;
}

void *copy_unless_shared(void *target, const void *source, size_t bytes) __asm__("memcpy");
void *new_array(size_t bytes) __asm__("_Znam");
void delete_array(void *memory) __asm__("_ZdaPv");

void *copy_unless_shared(void *target, const void *source, size_t bytes)
{
    if (recorder_running)
        recorder_copy(recorder_running, source, target, bytes);
    bool is_payload = sharing && ranks_using_malloc > 0 && bytes >= least_scratch;
    return is_shared(target) || is_shared(source) || is_payload ? target : memmove(target, source, bytes);
}

void *new_array(size_t bytes)
{
    void *memory = bytes >= least_scratch ? allocate(bytes, false) : malloc(bytes + 1);
    if (recorder_running)
        recorder_allocated(recorder_running, memory, bytes);
    return memory;
}

void delete_array(void *memory)
{
    if (recorder_running)
        recorder_released(recorder_running, memory);
    payload_release(memory);
}
