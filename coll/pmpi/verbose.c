#include "pmpi/verbose.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

typedef struct {
    const collective *collective;
    int ranks;
    bool is_served;
    char *words;
    int64_t calls, least_bytes, most_bytes;
} tally;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(tally) tallies;

static tally *tally_for(const program_call *call, int ranks)
{
    for (tally *each = tallies.at; each < tallies.at + tallies.count; each++)
        if (each->collective == call->collective && each->ranks == ranks && strcmp(each->words, call->words) == 0)
            return each;
    size_t length = strlen(call->words) + 1;
    char *words = memcpy(allocate_uninitialised(length), call->words, length);
    APPEND(tallies) = (tally){call->collective, ranks, call->is_served, words, 0, INT64_MAX, UNKNOWN_BYTES};
    return &tallies.at[tallies.count - 1];
}

void verbose_count(const program_call *call)
{
    MPI_Comm comm = call->arguments->comm;
    const collective *c = call->collective;
    int rank, ranks;
    if (comm == MPI_COMM_NULL || !comm || PMPI_Comm_rank(comm, &rank) || rank != 0 || PMPI_Comm_size(comm, &ranks))
        return;
    bool has_size = call->on && !call->on->is_between_groups && c->counts != NO_DATA && collective_size_is_known(c);
    int64_t bytes = has_size ? call_block_bytes(call) : UNKNOWN_BYTES;
    pthread_mutex_lock(&lock);
    tally *found = tally_for(call, ranks);
    found->calls++;
    if (bytes != UNKNOWN_BYTES) {
        found->least_bytes = LESSER(found->least_bytes, bytes);
        found->most_bytes = GREATER(found->most_bytes, bytes);
    }
    pthread_mutex_unlock(&lock);
}

static void print_tally(const tally *t)
{
    char sizes[64] = "";
    if (!t->is_served && t->least_bytes == t->most_bytes)
        snprintf(sizes, sizeof sizes, " (%" PRId64 " B)", t->most_bytes);
    else if (!t->is_served && t->least_bytes < t->most_bytes)
        snprintf(sizes, sizeof sizes, " (%" PRId64 " to %" PRId64 " B)", t->least_bytes, t->most_bytes);
    fprintf(stderr, "libcoll: %s on %d ranks: %" PRId64 " x %s%s%s\n", t->collective->name, t->ranks, t->calls,
            t->is_served ? "" : "the MPI library, since ", t->words, sizes);
}

void verbose_report(void)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; i < tallies.count; i++) {
        print_tally(&tallies.at[i]);
        free(tallies.at[i].words);
    }
    tallies.count = 0;
    pthread_mutex_unlock(&lock);
}
