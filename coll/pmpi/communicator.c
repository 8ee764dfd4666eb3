#include "pmpi/communicator.h"

#include "collectives/catalog.h"
#include "pmpi/job.h"

static int keyval = MPI_KEYVAL_INVALID;
static communicator world; /* spared the look-up of an attribute */
static int world_duplicates;

static communicator *communicator_new(int fixed_block)
{
    communicator *c = NEW_ARRAY(communicator, 1);
    c->fixed_block = fixed_block;
    return c;
}

static void communicator_free(communicator *c)
{
    pool_give_back(c->pooled);
    finder_free(c->finder);
    if (c->fixed_block == NO_BLOCK)
        free(c->hosts);
    free(c->world_ranks);
    if (c != &world)
        free(c);
}

static int on_free(MPI_Comm comm, int key, void *state, void *extra)
{
    (void)comm, (void)key, (void)extra;
    if (state != &world)
        communicator_free(state);
    return MPI_SUCCESS;
}

/* All ranks duplicate MPI_COMM_WORLD in one order, so its first duplicates get their tags with no message. */
static int on_duplicate(MPI_Comm comm, int key, void *extra, void *state, void *copy, int *is_copied)
{
    (void)comm, (void)key, (void)extra;
    *is_copied = state == &world && world_duplicates + 1 < pool_fixed_blocks();
    if (*is_copied)
        *(communicator **)copy = communicator_new(++world_duplicates);
    return MPI_SUCCESS;
}

static void introduce(communicator *c, MPI_Comm comm)
{
    c->comm = comm;
    c->is_between_groups = is_intercommunicator(comm);
    PMPI_Comm_rank(comm, &c->rank);
    PMPI_Comm_size(comm, &c->ranks);
    if (c->is_between_groups)
        c->left_since = "this is an intercommunicator";
    if (c->fixed_block != NO_BLOCK)
        c->hosts = job.hosts;
}

void communicators_open(void)
{
    introduce(&world, MPI_COMM_WORLD);
    PMPI_Comm_create_keyval(on_duplicate, on_free, &keyval, NULL);
#ifndef SMPI_H /* Its ranks share the attributes of MPI_COMM_WORLD. */
    PMPI_Comm_set_attr(MPI_COMM_WORLD, keyval, &world);
#endif
}

void communicators_close(void)
{
#ifndef SMPI_H
    PMPI_Comm_delete_attr(MPI_COMM_WORLD, keyval);
#endif
    communicator_free(&world);
    world = (communicator){0};
}

ON_EVERY_CALL communicator *communicator_of(MPI_Comm comm)
{
    if (comm == MPI_COMM_WORLD)
        return &world;
    communicator *c;
    int found;
    if (comm == MPI_COMM_NULL || comm == MPI_COMM_SELF || !comm || PMPI_Comm_get_attr(comm, keyval, &c, &found))
        return NULL;
    if (!found)
        PMPI_Comm_set_attr(comm, keyval, c = communicator_new(NO_BLOCK));
    if (c->ranks == 0)
        introduce(c, comm);
    return c;
}

/* NULL if some rank is of another job. */
static int *find_world_ranks(const communicator *c)
{
    int *own = NEW_ARRAY(int, c->ranks), *in_world = NEW_ARRAY(int, c->ranks);
    for (int rank = 0; rank < c->ranks; rank++)
        own[rank] = rank;
    MPI_Group group, world_group;
    PMPI_Comm_group(c->comm, &group);
    PMPI_Comm_group(job.reserved, &world_group);
    bool all_found = PMPI_Group_translate_ranks(group, c->ranks, own, world_group, in_world) == MPI_SUCCESS;
    PMPI_Group_free(&group);
    PMPI_Group_free(&world_group);
    free(own);
    for (int rank = 0; rank < c->ranks; rank++)
        all_found &= in_world[rank] != MPI_UNDEFINED;
    if (all_found)
        return in_world;
    free(in_world);
    return NULL;
}

bool communicator_locate(communicator *c)
{
    if (c->hosts || c->left_since)
        return c->hosts;
    /* Another job may have other rules, or no drop-in at all, so it cannot be asked. */
    if (!(c->world_ranks = find_world_ranks(c))) {
        c->left_since = "some ranks are outside MPI_COMM_WORLD";
        return false;
    }
    c->hosts = NEW_ARRAY(uint64_t, c->ranks);
    for (int rank = 0; rank < c->ranks; rank++)
        c->hosts[rank] = job.hosts[c->world_ranks[rank]];
    return true;
}

/* False, on all ranks, if one has no context to spare. */
static bool exchange_tags(communicator *c)
{
    int mine = c->pooled ? c->pooled->context.first_tag : NO_BLOCK, *first_tags = NEW_ARRAY(int, c->ranks);
#ifdef SMPI_H /* Its own allgather takes p² messages. */
    bool all_have = !PMPI_Gather(&mine, 1, MPI_INT, first_tags, 1, MPI_INT, 0, c->comm) &&
                    !PMPI_Bcast(first_tags, c->ranks, MPI_INT, 0, c->comm);
#else
    bool all_have = !PMPI_Allgather(&mine, 1, MPI_INT, first_tags, 1, MPI_INT, c->comm);
#endif
    for (int rank = 0; rank < c->ranks; rank++)
        all_have &= first_tags[rank] != NO_BLOCK;
    if (!all_have || !c->pooled) {
        free(first_tags);
        return false;
    }
    c->pooled->context.first_tags = first_tags;
    c->pooled->context.rank_in_comm = c->world_ranks;
    c->world_ranks = NULL;
    return true;
}

static void least_of_all(void *state, double *values, int count)
{
    const communicator *c = state;
    PMPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_MIN, c->comm);
}

static void set_up(communicator *c)
{
    if (!communicator_locate(c))
        return;
    /* It is set first, since a library may make its allgather of the collectives that the drop-in replaces. */
    c->left_since = "a rank holds as many communicators as the drop-in can serve";
    c->pooled = pool_take(c->fixed_block, c->rank, c->ranks);
    if (c->fixed_block == NO_BLOCK && !exchange_tags(c)) {
        pool_give_back(c->pooled);
        free(c->world_ranks);
        free(c->hosts);
        c->pooled = NULL;
        c->world_ranks = NULL;
        c->hosts = NULL;
        return;
    }
    c->left_since = NULL;
    rule_members members = {c->rank, c->ranks, c->hosts, needs_one_local_receive(), least_of_all, c};
    c->finder = finder_new(job.book, &members);
}

static bool may_be_covered(communicator *c, const collective *which)
{
    uint32_t member = UINT32_C(1) << catalog_index(which);
    if (!(c->asked_about & member) && rules_may_cover(job.book, which, c->ranks))
        c->may_be_covered |= member;
    c->asked_about |= member;
    return c->may_be_covered & member;
}

const char *communicator_prepare(communicator *c, const collective *which)
{
    bool is_first_call = !c->was_used;
    c->was_used = true;
    if (c->left_since)
        return c->left_since;
    if (!may_be_covered(c, which))
        return "no rule covers this collective on so many ranks";
    if (is_first_call && c->fixed_block == NO_BLOCK)
        return "it is the communicator's first call";
    if (!c->finder)
        set_up(c);
    return c->left_since;
}
