#include "pmpi/layer.h"
#include "collectives/catalog.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

typedef struct {
    service of[MAX_COLLECTIVES];
} communicator;

typedef struct {
    const collective *collective;
    int ranks;
    const char *served_by;
    int64_t calls;
} tally;

static pthread_once_t started = PTHREAD_ONCE_INIT;
static rule_book *book;
static bool verbose;
static int keyval = MPI_KEYVAL_INVALID;
static communicator world; /* spared the look-up of an attribute */

static pthread_mutex_t tally_lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(tally) tallies;

static _Noreturn void stop_job(const char *message)
{
    fprintf(stderr, "libcoll: COLL_RULES: %s\n", message);
    fflush(NULL);
#ifndef SMPI_H /* Its MPI_Abort exits with 0. */
    PMPI_Abort(MPI_COMM_WORLD, 2);
#endif
    _Exit(2);
}

static void end_services(communicator *state)
{
    for (int which = 0; which < MAX_COLLECTIVES; which++)
        if (state->of[which].context)
            coll_free(&state->of[which].context);
    *state = (communicator){0};
}

static int forget_communicator(MPI_Comm comm, int key, void *state, void *extra)
{
    (void)comm, (void)key, (void)extra;
    end_services(state);
    free(state);
    return MPI_SUCCESS;
}

static void read_environment(void)
{
    const char *path = getenv("COLL_RULES"), *level = getenv("COLL_VERBOSE");
    reason why;
    verbose = level && *level && strcmp(level, "0") != 0;
    if (path && *path && !(book = rules_from_file(path, &why)))
        stop_job(why.text);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget_communicator, &keyval, NULL);
}

void layer_start(void) { pthread_once(&started, read_environment); }

void layer_finish(void)
{
    for (const tally *each = tallies.at; each < tallies.at + tallies.count; each++)
        fprintf(stderr, "libcoll: %s on %d ranks: %" PRId64 " x %s\n", each->collective->name, each->ranks, each->calls,
                each->served_by);
    end_services(&world);
    /* MPI_Finalize still calls the program's own callbacks, and they may call collectives. */
    for (int which = 0; which < MAX_COLLECTIVES; which++)
        world.of[which].settled = true;
}

static void require_same_rules(MPI_Comm comm)
{
    /* Some libraries compare unsigned integers as signed. */
    int64_t mine = book ? (int64_t)(book->fingerprint >> 2) + 1 : 0, both[2] = {mine, -mine}, largest[2];
    PMPI_Allreduce(both, largest, 2, MPI_INT64_T, MPI_MAX, comm);
    if (largest[0] != -largest[1])
        stop_job(largest[1] == 0 ? "it is set on some ranks only; pass it to all, as with `mpirun -x COLL_RULES`"
                                 : "the rules differ between ranks; give every host the same file");
}

static bool between_groups(MPI_Comm comm)
{
    int between = 0;
#ifndef SMPI_H /* It has no intercommunicators, and aborts when asked. */
    PMPI_Comm_test_inter(comm, &between);
#endif
    (void)comm;
    return between;
}

static const rule_table *find_table(MPI_Comm comm, const collective *which, layout **where)
{
    int ranks, length, candidates = 0;
    PMPI_Comm_size(comm, &ranks);
    for (int i = 0; book && i < book->count; i++)
        candidates += table_is_for(&book->tables[i], which, ranks);
    if (candidates == 0)
        return NULL;
    char name[MPI_MAX_PROCESSOR_NAME];
    PMPI_Get_processor_name(name, &length);
    uint64_t mine = text_key(name), *hosts = NEW_ARRAY(uint64_t, ranks);
#ifdef SMPI_H /* Its own allgather takes p² messages. */
    PMPI_Gather(&mine, 1, MPI_UINT64_T, hosts, 1, MPI_UINT64_T, 0, comm);
    PMPI_Bcast(hosts, ranks, MPI_UINT64_T, 0, comm);
#else
    PMPI_Allgather(&mine, 1, MPI_UINT64_T, hosts, 1, MPI_UINT64_T, comm);
#endif
    const rule_table *table = rules_cover(book, which, hosts, ranks, where);
    free(hosts);
    return table;
}

static void settle(service *new, MPI_Comm comm, const collective *which)
{
    layer_start();
    new->settled = true;
    if (between_groups(comm))
        return;
    require_same_rules(comm);
    layout *where;
    if (!(new->table = find_table(comm, which, &where)))
        return;
    /* MPI_Comm_dup would run the copy callbacks of the program's attributes. */
    MPI_Group group;
    MPI_Comm reserved;
    PMPI_Comm_group(comm, &group);
    if (PMPI_Comm_create(comm, group, &reserved))
        stop_job("the MPI library cannot create another communicator; free those that the program has done with");
    PMPI_Group_free(&group);
    PMPI_Comm_set_errhandler(reserved, MPI_ERRORS_RETURN);
    where->one_local_receive = needs_one_local_receive();
    new->context = context_new(reserved, where);
    new->context->own_layout = where;
    new->context->owns_comm = true;
}

const service *layer_service(MPI_Comm comm, const collective *which)
{
    static const service none = {0};
    if (comm == MPI_COMM_NULL || comm == MPI_COMM_SELF)
        return &none;
    communicator *state = &world;
    if (comm != MPI_COMM_WORLD) {
        int found;
        layer_start();
        if (PMPI_Comm_get_attr(comm, keyval, &state, &found))
            return &none;
        if (!found)
            PMPI_Comm_set_attr(comm, keyval, state = NEW_ARRAY(communicator, 1));
    }
    service *found = &state->of[catalog_index(which)];
    if (!found->settled)
        settle(found, comm, which);
    return found;
}

/* Each call is counted once, by its communicator's first rank. */
void layer_count(MPI_Comm comm, const collective *which, const service *through, const char *served_by)
{
    int rank, ranks;
    if (!verbose || comm == MPI_COMM_NULL || PMPI_Comm_rank(comm, &rank) || rank != 0 || PMPI_Comm_size(comm, &ranks))
        return;
    if (!served_by)
        served_by = through->table ? "the MPI library, since no rule takes this size or operator"
                    : book         ? "the MPI library, since no rule covers this communicator"
                                   : "the MPI library, since COLL_RULES is not set";
    pthread_mutex_lock(&tally_lock);
    int i = 0;
    while (i < tallies.count && (tallies.at[i].collective != which || tallies.at[i].ranks != ranks ||
                                 strcmp(tallies.at[i].served_by, served_by) != 0))
        i++;
    if (i == tallies.count)
        APPEND(tallies) = (tally){which, ranks, served_by, 0};
    tallies.at[i].calls++;
    pthread_mutex_unlock(&tally_lock);
}
