#include "pmpi/profile.h"

#include "collectives/catalog.h"
#include "pmpi/job.h"
#include "rules/profile_file.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <unistd.h>

/* A block of n bytes is in the class of n's binary digits, so there is one for 0. */
enum { SIZE_CLASSES = 64, MERGE_TAG = LOCAL_COPY_TAG };

typedef struct {
    int collective, size_class, ranks, hosts;
} sum_key;

/* Over calls and ranks. It travels as bytes. */
typedef struct {
    sum_key key;
    double calls, served, bytes, seconds;
} call_sum;

typedef VECTOR(call_sum) sum_list;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sum_list sums[MAX_COLLECTIVES][SIZE_CLASSES];
static double started;
static char path[2 * PATH_MAX];

/* In calls that no rank can leave before all of the job's have come. */
static double waiting_seconds;
static int64_t waits;

void profile_open(void)
{
    /* The program may change its directory. */
    char folder[PATH_MAX];
    if (job.profile_path && job.profile_path[0] != '/' && getcwd(folder, sizeof folder))
        snprintf(path, sizeof path, "%s/%s", folder, job.profile_path);
    else if (job.profile_path)
        snprintf(path, sizeof path, "%s", job.profile_path);
    started = PMPI_Wtime();
}

static void add(const call_sum *more)
{
    sum_list *list = &sums[more->key.collective][more->key.size_class];
    for (call_sum *sum = list->at; sum < list->at + list->count; sum++)
        if (sum->key.ranks == more->key.ranks && sum->key.hosts == more->key.hosts) {
            sum->calls += more->calls;
            sum->served += more->served;
            sum->bytes += more->bytes;
            sum->seconds += more->seconds;
            return;
        }
    APPEND(*list) = *more;
}

static int count_hosts(const uint64_t *hosts, int ranks)
{
    reason why;
    layout *flat = layout_new(NULL, hosts, ranks, &why);
    int count = flat->host_count;
    layout_free(flat);
    return count;
}

static bool waits_for_all(const program_call *call, int64_t bytes)
{
    const collective *c = call->collective;
    if (call->on->ranks != job.ranks || c->has_root || collective_is_uneven(c) || (bytes == 0 && c->counts != NO_DATA))
        return false;
    call_shape shape = {c, job.ranks};
    return c->output.block_per_rank || c->origin_of(&shape, 0, 0).ranks == job.ranks;
}

void profile_count(const program_call *call, double seconds)
{
    communicator *on = call->on;
    if (on && on->host_count == 0 && communicator_locate(on))
        on->host_count = count_hosts(on->hosts, on->ranks);
    if (!on || on->host_count == 0)
        return;
    int64_t bytes = call_block_bytes(call);
    if (bytes == UNKNOWN_BYTES)
        return;
    int size_class = bytes == 0 ? 0 : SIZE_CLASSES - __builtin_clzll(bytes);
    sum_key key = {catalog_index(call->collective), size_class, on->ranks, on->host_count};
    pthread_mutex_lock(&lock);
    add(&(call_sum){key, 1, call->is_served, (double)bytes, seconds});
    if (waits_for_all(call, bytes)) {
        waiting_seconds += seconds;
        waits++;
    }
    pthread_mutex_unlock(&lock);
}

static sum_list take_all_sums(void)
{
    sum_list all = {0};
    for (int which = 0; which < MAX_COLLECTIVES; which++)
        for (sum_list *list = sums[which]; list < sums[which] + SIZE_CLASSES; list++) {
            for (int i = 0; i < list->count; i++)
                APPEND(all) = list->at[i];
            free(list->at);
            *list = (sum_list){0};
        }
    return all;
}

static void add_sums_from(int rank)
{
    int count = 0;
    PMPI_Recv(&count, 1, MPI_INT, rank, MERGE_TAG, job.reserved, MPI_STATUS_IGNORE);
    call_sum *theirs = NEW_ARRAY(call_sum, count);
    PMPI_Recv(theirs, count * (int)sizeof *theirs, MPI_BYTE, rank, MERGE_TAG, job.reserved, MPI_STATUS_IGNORE);
    for (int i = 0; i < count; i++)
        add(&theirs[i]);
    free(theirs);
}

/* Up a binomial tree, so that the writer never holds every rank's sums. */
static sum_list merge_sums(void)
{
    int position = (job.rank - job.profile_writer + job.ranks) % job.ranks, reach = 1;
    for (; reach < job.ranks && !(position & reach); reach *= 2)
        if (position + reach < job.ranks)
            add_sums_from((job.rank + reach) % job.ranks);
    sum_list all = take_all_sums();
    if (position > 0) {
        int parent = (job.rank - reach + job.ranks) % job.ranks;
        PMPI_Ssend(&all.count, 1, MPI_INT, parent, MERGE_TAG, job.reserved);
        PMPI_Send(all.at, all.count * (int)sizeof *all.at, MPI_BYTE, parent, MERGE_TAG, job.reserved);
    }
    return all;
}

/* Ranks leave such calls at about the same time, so one that waits less has come later. This needs no common clock. */
static double *gather_arrivals(void)
{
    double mean_wait = waits > 0 ? waiting_seconds / waits : 0, longest = 0;
    double *times = job.rank == job.profile_writer ? NEW_ARRAY(double, job.ranks) : NULL;
    PMPI_Gather(&mean_wait, 1, MPI_DOUBLE, times, 1, MPI_DOUBLE, job.profile_writer, job.reserved);
    if (!times || waits == 0) {
        free(times);
        return NULL;
    }
    for (int rank = 0; rank < job.ranks; rank++)
        longest = GREATER(longest, times[rank]);
    for (int rank = 0; rank < job.ranks; rank++)
        times[rank] = longest - times[rank];
    return times;
}

static profile_row row_of(const call_sum *sum)
{
    return (profile_row){.collective = catalog[sum->key.collective],
                         .ranks = sum->key.ranks,
                         .hosts = sum->key.hosts,
                         .bytes = llround(sum->bytes / sum->calls),
                         .calls = sum->calls / sum->key.ranks,
                         .served = sum->served / sum->key.ranks,
                         .seconds = sum->seconds / job.ranks};
}

void profile_close(void)
{
    double seconds = PMPI_Wtime() - started;
    program_profile profile = {.ranks = job.ranks};
    PMPI_Reduce(&seconds, &profile.seconds, 1, MPI_DOUBLE, MPI_MAX, job.profile_writer, job.reserved);
    profile.arrivals = gather_arrivals();
    sum_list all = merge_sums();
    if (job.rank == job.profile_writer) {
        profile.hosts = count_hosts(job.hosts, job.ranks);
        for (int i = 0; i < all.count; i++)
            APPEND(profile.rows) = row_of(&all.at[i]);
        profile_sort(&profile);
        reason why;
        if (!profile_write(path, &profile, &why))
            fprintf(stderr, "libcoll: COLL_PROFILE: %s\n", why.text);
    }
    free(all.at);
    profile_clear(&profile);
}
