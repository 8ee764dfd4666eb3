#include "tune/allocation.h"

#include "base/span.h"

#include <string.h>

typedef struct {
    VECTOR(int) slots;
} host_slots;

typedef VECTOR(host_slots) host_list;

/* How to place ranks. */
typedef struct {
    int ranks;
    int per_host; /* the most on a host, while there are other hosts */
    bool round_robin;
} filling;

typedef enum {
    NEIGHBOURS,
    SPREAD_AND_SHUFFLED,
    PARTLY_FILLED,
    SCATTERED,
    ROUND_ROBIN,
    SCATTERED_AND_SHUFFLED,
    SAMPLE_KINDS
} sample_kind;

/* In the order of their first slots. */
static host_list hosts_of(const slot_list *slots, int count)
{
    host_list hosts = {0};
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (int slot = 0; slot < count; slot++) {
        void *key = GINT_TO_POINTER(slots->host.at[slot]);
        int place = GPOINTER_TO_INT(g_hash_table_lookup(places, key)) - 1;
        if (place < 0 || !hosts.at) {
            place = hosts.count;
            APPEND(hosts) = (host_slots){0};
            g_hash_table_insert(places, key, GINT_TO_POINTER(place + 1));
        }
        APPEND(hosts.at[place].slots) = slot;
    }
    return hosts;
}

static void host_list_free(host_list *hosts)
{
    for (int i = 0; i < hosts->count; i++)
        free(hosts->at[i].slots.at);
    free(hosts->at);
}

static int most_slots(const host_list *hosts)
{
    int most = 0;
    for (int i = 0; i < hosts->count; i++)
        most = MAX(most, hosts->at[i].slots.count);
    return most;
}

/* The hosts have room for the ranks. */
static allocation *fill(const host_list *hosts, filling how)
{
    g_autofree int *taken = g_new0(int, hosts->count);
    allocation *a = g_new0(allocation, 1);
    /* How many ranks each host takes. If they do not fit, the limit rises. */
    for (int left = how.ranks, limit = how.per_host; left > 0; limit++)
        for (int i = 0; i < hosts->count && left > 0; i++) {
            int more = MIN(MIN(limit, hosts->at[i].slots.count) - taken[i], left);
            a->hosts += taken[i] == 0;
            taken[i] += more;
            left -= more;
        }
    /* Their order: each host's all together, or one from each in turn. */
    for (int first = 0, step = how.round_robin ? 1 : how.ranks; a->slots.count < how.ranks; first += step)
        for (int i = 0; i < hosts->count; i++)
            for (int slot = first; slot < MIN(taken[i], first + step); slot++)
                APPEND(a->slots) = hosts->at[i].slots.at[slot];
    return a;
}

allocation *allocation_of_job(const slot_list *slots)
{
    allocation *a = g_new0(allocation, 1);
    host_list hosts = hosts_of(slots, slots->job_ranks);
    a->hosts = hosts.count;
    for (int slot = 0; slot < slots->job_ranks; slot++)
        APPEND(a->slots) = slot;
    host_list_free(&hosts);
    return a;
}

allocation *allocation_of_shape(const slot_list *slots, int ranks, int host_count)
{
    if (ranks > slots->job_ranks)
        return NULL;
    host_list hosts = hosts_of(slots, slots->job_ranks);
    allocation *a = fill(&hosts, (filling){ranks, (int)divide_up(ranks, MAX(host_count, 1))});
    host_list_free(&hosts);
    return a;
}

static void shuffle(host_list *hosts, GRand *random)
{
    for (int i = hosts->count - 1; i > 0; i--) {
        int other = g_rand_int_range(random, 0, i + 1);
        host_slots moved = hosts->at[i];
        hosts->at[i] = hosts->at[other];
        hosts->at[other] = moved;
    }
}

static int by_first_slot(const void *a, const void *b)
{
    return COMPARE(((const host_slots *)a)->slots.at[0], ((const host_slots *)b)->slots.at[0]);
}

static int by_most_slots(const void *a, const void *b)
{
    int order = COMPARE(((const host_slots *)b)->slots.count, ((const host_slots *)a)->slots.count);
    return order ? order : by_first_slot(a, b);
}

static allocation *draw_across_hosts(host_list *hosts, int ranks, sample_kind kind, GRand *random)
{
    int full = MIN(most_slots(hosts), ranks - 1);
    filling how = {ranks, kind == SPREAD_AND_SHUFFLED ? 1 : full, kind == ROUND_ROBIN};
    if (kind == PARTLY_FILLED || kind == SCATTERED) {
        int most = kind == SCATTERED ? full : full / 2;
        how.per_host = g_rand_int_range(random, 1, MAX(most, 1) + 1);
    }
    if (kind != NEIGHBOURS)
        shuffle(hosts, random);
    if (kind != SCATTERED_AND_SHUFFLED && kind != SPREAD_AND_SHUFFLED)
        qsort(hosts->at, MIN(divide_up(ranks, how.per_host), hosts->count), sizeof *hosts->at, by_first_slot);
    return fill(hosts, how);
}

allocation *allocation_draw(const slot_list *slots, shape_class of, int turn)
{
    int usable = of.least <= slots->job_ranks ? slots->job_ranks : slots->host.count;
    host_list hosts = hosts_of(slots, usable);
    int most = MIN(of.most, of.on_one_host ? most_slots(&hosts) : usable);
    allocation *drawn = NULL;
    if (of.least <= most && (of.on_one_host || hosts.count > 1)) {
        g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){of.least, turn}, 2);
        /* Libraries do best on a power of two. */
        int ranks = turn == 0 ? most : g_rand_int_range(random, of.least, most + 1);
        if (of.on_one_host)
            qsort(hosts.at, hosts.count, sizeof *hosts.at, by_most_slots);
        drawn = of.on_one_host ? fill(&hosts, (filling){ranks, ranks})
                               : draw_across_hosts(&hosts, ranks, turn % SAMPLE_KINDS, random);
    }
    host_list_free(&hosts);
    return drawn;
}

void allocation_free(allocation *a)
{
    free(a->slots.at);
    g_free(a);
}

shape_class class_of_shape(int ranks, int hosts)
{
    int most = 1 << g_bit_storage(MAX(ranks, 2) - 1);
    return (shape_class){most / 2 + 1, most, hosts == 1};
}

bool allocation_is_in_job(const allocation *a, const slot_list *slots)
{
    for (int rank = 0; rank < a->slots.count; rank++)
        if (a->slots.at[rank] >= slots->job_ranks)
            return false;
    return true;
}

bool same_allocation(const allocation *a, const allocation *b)
{
    return a->slots.count == b->slots.count && memcmp(a->slots.at, b->slots.at, a->slots.count * sizeof(int)) == 0;
}
