#include "report/link_owner.h"

#include "platform/check/query.h"

#include <string.h>

enum { NO_HOST = -1 };
typedef enum { SENDING_SIDE, RECEIVING_SIDE } side;

/* The hosts on one side of the link: those that reach the other end of the known route through it. */
typedef struct {
    int attached; /* the one whose route starts, or ends, with it */
    int rank;     /* of any of them */
    int level;    /* the lowest that has all their ranks in one group */
} users;

/* A limiter stands for a host or a switch, not for a cable. */
static bool is_limiter(const simgrid_hop *hop) { return strstr(hop->name, "limiter"); }

/* Whether the route has the link, and whether no cable lies between it and that side's host. */
static bool find_on_route(const machine *m, link_use use, side from, bool *is_outermost)
{
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    double latency;
    *is_outermost = true;
    if (use.from == use.to || !query_route(m, use.from, use.to, hops, &latency))
        return false;
    for (guint i = 0; i < hops->len; i++) {
        const simgrid_hop *hop = &g_array_index(hops, simgrid_hop, from == SENDING_SIDE ? i : hops->len - 1 - i);
        if (hop->name == use.link)
            return true;
        *is_outermost &= is_limiter(hop);
    }
    return false;
}

/* On a torus, routes pass hosts that hold no rank. */
static users find_users(const level_map *map, link_use use, side which, const int *rank_on_host)
{
    users found = {NO_HOST, rank_on_host[which == SENDING_SIDE ? use.from : use.to]};
    for (int host = 0; host < machine_host_count(map->machine); host++) {
        if (which == SENDING_SIDE)
            use.from = host;
        else
            use.to = host;
        bool is_outermost, is_in_use = rank_on_host[host] >= 0;
        if ((!is_in_use && !layout_torus(map->layout)) || !find_on_route(map->machine, use, which, &is_outermost))
            continue;
        found.attached = is_outermost ? host : found.attached;
        if (is_in_use)
            found.level = MAX(found.level, level_between(map, found.rank, rank_on_host[host]));
    }
    return found;
}

/* "the leaf switch of n8 to n15". */
static char *name_group(const level_map *map, int level, int rank)
{
    const int *group_of = map->levels[level].group_of, *order = map->layout->order;
    int first = NO_HOST, last = NO_HOST;
    for (int i = 0; i < map->ranks.groups; i++)
        if (group_of[order[i]] == group_of[rank]) {
            last = map->placement.host_of_rank[order[i]];
            first = first == NO_HOST ? last : first;
        }
    return g_strdup_printf("the %s of %s%s%s", map->levels[level].name, machine_host_name(map->machine, first),
                           first == last ? "" : " to ", first == last ? "" : machine_host_name(map->machine, last));
}

/* A link that is no host's own belongs to the smaller of the two groups that it serves. */
static char *name_inner_link(const level_map *map, users senders, users receivers)
{
    int top = map->level_count - 1, from_level = MAX(senders.level, 1), to_level = MAX(receivers.level, 1);
    if (from_level >= top && to_level >= top)
        return g_strdup("in the core, shared by all hosts");
    int apart = level_between(map, senders.rank, receivers.rank);
    if (apart <= MIN(from_level, to_level)) {
        g_autofree char *group = name_group(map, MIN(from_level, to_level), senders.rank);
        return g_strdup_printf("inside %s", group);
    }
    g_autofree char *from = name_group(map, MIN(from_level, top), senders.rank);
    g_autofree char *to = name_group(map, MIN(to_level, top), receivers.rank);
    bool joins_equals = senders.level > 0 && senders.level == receivers.level;
    if (joins_equals)
        return g_strdup_printf("from %s to %s", from, to);
    bool is_outgoing = from_level != to_level ? from_level < to_level : senders.level > 0;
    return is_outgoing ? g_strdup_printf("out of %s", from) : g_strdup_printf("into %s", to);
}

char *link_owner(const level_map *map, link_use use)
{
    const machine *m = map->machine;
    if (use.from == use.to)
        return g_strdup_printf("inside host %s", machine_host_name(m, use.from));
    g_autofree int *rank_on_host = g_new(int, machine_host_count(m));
    memset(rank_on_host, -1, machine_host_count(m) * sizeof(int));
    for (int rank = 0; rank < map->ranks.groups; rank++)
        rank_on_host[map->placement.host_of_rank[rank]] = rank;
    users senders = find_users(map, use, SENDING_SIDE, rank_on_host);
    users receivers = find_users(map, use, RECEIVING_SIDE, rank_on_host);
    if (senders.attached != NO_HOST && receivers.attached != NO_HOST)
        return g_strdup_printf("from host %s to host %s", machine_host_name(m, senders.attached),
                               machine_host_name(m, receivers.attached));
    if (senders.attached == NO_HOST && receivers.attached == NO_HOST)
        return name_inner_link(map, senders, receivers);
    bool is_outermost, sends = senders.attached != NO_HOST;
    const char *host = machine_host_name(m, sends ? senders.attached : receivers.attached);
    if (find_on_route(m, (link_use){use.link, use.to, use.from}, SENDING_SIDE, &is_outermost))
        return g_strdup_printf("into and out of host %s", host);
    return g_strdup_printf(sends ? "out of host %s" : "into host %s", host);
}
