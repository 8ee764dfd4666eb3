#include "simgrid/host_groups.h"

#include "simgrid/hook.h"
#include "simgrid/processes.h"

#include <glib.h>
#include <mpi.h>

#define GETTER(name) "_ZNK7simgrid4smpi4Comm" name "Ev"
#define LEADERS_HOOK GETTER("16get_leaders_comm")
#define INTRA_HOOK GETTER("14get_intra_comm")
#define LEADERS_MAP_HOOK GETTER("15get_leaders_map")
#define SIZES_HOOK GETTER("19get_non_uniform_map")
#define UNIFORM_HOOK GETTER("10is_uniform")
#define BLOCKED_HOOK GETTER("10is_blocked")

MPI_Comm hook_leaders(MPI_Comm self) __asm__(LEADERS_HOOK);
MPI_Comm hook_intra(MPI_Comm self) __asm__(INTRA_HOOK);
int *hook_leaders_map(MPI_Comm self) __asm__(LEADERS_MAP_HOOK);
int *hook_sizes(MPI_Comm self) __asm__(SIZES_HOOK);
bool hook_is_uniform(MPI_Comm self) __asm__(UNIFORM_HOOK);
bool hook_is_blocked(MPI_Comm self) __asm__(BLOCKED_HOOK);

/* These two are only called. */
typedef struct {
    void *object, *count;
} shared_pointer;
void construct_communicator(MPI_Comm self, MPI_Group group, const shared_pointer *topology, bool by_host,
                            int id) __asm__("_ZN7simgrid4smpi4CommC1EPNS0_5GroupESt10shared_ptrINS0_4TopoEEbi");
int scatter_and_allgather(void *data, int count, MPI_Datatype type, int root, MPI_Comm comm) __asm__(
    "_ZN7simgrid4smpi27bcast__scatter_LR_allgatherEPviPNS0_8DatatypeEiPNS0_4CommE");

enum { ROOM_FOR_COMMUNICATOR = 1024 }; /* about three times its size */

/* Of the communicators with one group. */
typedef struct {
    MPI_Comm leaders;
    int *leader_pids;  /* by rank */
    int *sizes;        /* by host, in the order of their leaders */
    MPI_Group *groups; /* by rank: of its host */
    MPI_Comm *intra;   /* by rank; NULL until it has joined */
    bool *broadcasts;  /* by rank: whether its host is the first of its size */
    bool is_uniform, is_blocked;
} description;

/* By group: the world's, and those of its hosts. NULL for one that no rank has joined yet. */
static GHashTable *descriptions;

static MPI_Comm new_communicator(MPI_Group group)
{
    MPI_Comm comm = g_malloc0(ROOM_FOR_COMMUNICATOR);
    construct_communicator(comm, group, &(shared_pointer){0}, true, MPI_UNDEFINED);
    return comm;
}

static MPI_Group group_of_ranks(MPI_Comm comm, const GArray *ranks)
{
    MPI_Group group;
    PMPI_Group_incl(communicator_group(comm), (int)ranks->len, &g_array_index(ranks, int, 0), &group);
    return group;
}

/* An array of ranks for each host. */
static GPtrArray *ranks_by_host(MPI_Comm comm)
{
    GPtrArray *hosts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_host = g_hash_table_new(NULL, NULL);
    for (int rank = 0; rank < communicator_size(comm); rank++) {
        sg_host_t host = process_in(comm, rank)->host;
        if (!g_hash_table_contains(by_host, host)) {
            g_ptr_array_add(hosts, g_array_new(false, false, sizeof(int)));
            g_hash_table_insert(by_host, host, hosts->pdata[hosts->len - 1]);
        }
        g_array_append_val(g_hash_table_lookup(by_host, host), rank);
    }
    return hosts;
}

static void describe_host(description *d, MPI_Comm comm, const GArray *ranks, bool broadcasts)
{
    int leader = g_array_index(ranks, int, 0);
    MPI_Group group = group_of_ranks(comm, ranks);
    g_hash_table_insert(descriptions, group, NULL);
    for (int i = 0; i < (int)ranks->len; i++) {
        int rank = g_array_index(ranks, int, i);
        d->leader_pids[rank] = (int)process_in(comm, leader)->pid;
        d->groups[rank] = group;
        d->broadcasts[rank] = broadcasts;
        d->is_blocked &= rank == leader + i;
    }
}

static description *describe(MPI_Comm comm)
{
    int ranks = communicator_size(comm);
    g_autoptr(GPtrArray) hosts = ranks_by_host(comm);
    g_autoptr(GArray) leaders = g_array_new(false, false, sizeof(int));
    g_autoptr(GHashTable) sizes_seen = g_hash_table_new(NULL, NULL);
    description *d = g_new(description, 1);
    *d = (description){.leader_pids = g_new(int, ranks),
                       .sizes = g_new(int, hosts->len),
                       .groups = g_new(MPI_Group, ranks),
                       .intra = g_new0(MPI_Comm, ranks),
                       .broadcasts = g_new(bool, ranks),
                       .is_blocked = true};
    for (guint host = 0; host < hosts->len; host++) {
        const GArray *own = hosts->pdata[host];
        bool is_new_size = g_hash_table_add(sizes_seen, GUINT_TO_POINTER(own->len));
        describe_host(d, comm, own, is_new_size && comm == MPI_COMM_WORLD);
        g_array_append_val(leaders, g_array_index(own, int, 0));
        d->sizes[host] = (int)own->len;
    }
    d->is_uniform = g_hash_table_size(sizes_seen) == 1;
    d->leaders = new_communicator(group_of_ranks(comm, leaders));
    return d;
}

static description *description_of(MPI_Comm comm)
{
    return descriptions ? g_hash_table_lookup(descriptions, communicator_group(comm)) : NULL;
}

bool host_groups_serve(MPI_Comm comm)
{
    return comm == MPI_COMM_WORLD || (descriptions && g_hash_table_contains(descriptions, communicator_group(comm)));
}

/* The broadcast is SMPI's own step. It is kept because it hangs on some numbers of ranks, as the real set-up does.
 * One host of each size shows that. */
void host_groups_join(MPI_Comm comm)
{
    descriptions = descriptions ? descriptions : g_hash_table_new(NULL, NULL);
    description *d = description_of(comm);
    if (!d) {
        d = describe(comm);
        g_hash_table_insert(descriptions, communicator_group(comm), d);
    }
    int rank = communicator_rank(comm), is_uniform = d->is_uniform;
    d->intra[rank] = new_communicator(d->groups[rank]);
    if (d->broadcasts[rank])
        scatter_and_allgather(&is_uniform, 1, MPI_INT, 0, d->intra[rank]);
}

MPI_Comm hook_leaders(MPI_Comm self)
{
    FIND_ORIGINAL(hook_leaders, LEADERS_HOOK);
    const description *d = description_of(self);
    return d && d->intra[communicator_rank(self)] ? d->leaders : original(self);
}

MPI_Comm hook_intra(MPI_Comm self)
{
    FIND_ORIGINAL(hook_intra, INTRA_HOOK);
    const description *d = description_of(self);
    return d ? d->intra[communicator_rank(self)] : original(self);
}

int *hook_leaders_map(MPI_Comm self)
{
    FIND_ORIGINAL(hook_leaders_map, LEADERS_MAP_HOOK);
    const description *d = description_of(self);
    return d ? d->leader_pids : original(self);
}

int *hook_sizes(MPI_Comm self)
{
    FIND_ORIGINAL(hook_sizes, SIZES_HOOK);
    const description *d = description_of(self);
    return d && !d->is_uniform ? d->sizes : original(self);
}

bool hook_is_uniform(MPI_Comm self)
{
    FIND_ORIGINAL(hook_is_uniform, UNIFORM_HOOK);
    const description *d = description_of(self);
    return d ? d->is_uniform : original(self);
}

bool hook_is_blocked(MPI_Comm self)
{
    FIND_ORIGINAL(hook_is_blocked, BLOCKED_HOOK);
    const description *d = description_of(self);
    return d ? d->is_blocked : original(self);
}
