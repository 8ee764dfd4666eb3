#include "measure/network/hierarchy/dragonfly.h"

#include <math.h>

/* While it is searched for, a dragonfly has room to spare, and all hosts of a router share one place. */
enum { MOST_GROUPS = 16, MOST_CHASSIS = 12, MOST_OTHER_ROUTERS = 16 };
enum { THERE_AND_BACK = 2 };

/* Router g of a group's first chassis has the link to group g. A route that changes routers comes to that chassis. */
static int hops_one_way(const int *from, const int *to)
{
    int down = to[CHASSIS] != 0;
    if (from[GROUPS] != to[GROUPS])
        return (from[ROUTERS] != to[GROUPS]) + (from[CHASSIS] != 0) + 1 + (to[ROUTERS] != from[GROUPS]) + down;
    return from[ROUTERS] != to[ROUTERS] ? 1 + down : from[CHASSIS] != to[CHASSIS];
}

static int round_trip(const lattice *shape, const int *a, const int *b)
{
    (void)shape;
    return hops_one_way(a, b) + hops_one_way(b, a);
}

static int place_of(const lattice *shape, int group, int chassis, int router)
{
    return ((group * shape->sides[CHASSIS] + chassis) * shape->sides[ROUTERS] + router) * shape->sides[HOSTS];
}

/* In the first chassis or the second, which is taken before the later ones. */
static bool has_guests(const embedding *e, int group, int router)
{
    return e->guests[place_of(&e->shape, group, 0, router)] || e->guests[place_of(&e->shape, group, 1, router)];
}

/* Groups are alike, and so are the chassis after the first, and the routers that lead to no group. Each are taken in
 * their order. */
static bool is_open(const embedding *e, int host, int place)
{
    const int *at = e->at[place];
    int group = at[GROUPS], router = at[ROUTERS], groups = e->shape.sides[GROUPS];
    if (at[CHASSIS] > 1 && !e->guests[place_of(&e->shape, group, at[CHASSIS] - 1, router)])
        return false;
    if (router >= groups && !has_guests(e, group, router == groups ? group : router - 1))
        return false;
    for (int other = 0; other < host && group > 0; other++)
        if (e->at[e->place[other]][GROUPS] == group - 1)
            return true;
    return group == 0;
}

/* Without the room that was spared. */
static lattice trimmed(const embedding *e)
{
    int groups = e->shape.sides[GROUPS];
    lattice found = {DRAGONFLY,
                     DRAGONFLY_SIDES,
                     {1, groups, 1, groups},
                     {1, 1, 1, 1},
                     allocate_zeroed(e->hosts, sizeof(int)),
                     THERE_AND_BACK * e->step};
    for (int host = 0; host < e->hosts; host++) {
        found.sides[HOSTS] = (int)fmax(found.sides[HOSTS], e->guests[e->place[host]]);
        for (int side = ROUTERS; side <= CHASSIS; side++)
            found.sides[side] = (int)fmax(found.sides[side], e->at[e->place[host]][side] + 1);
    }
    AUTO_FREE int *seated = allocate_zeroed(e->places, sizeof *seated);
    for (int host = 0; host < e->hosts; host++)
        found.place[e->order[host]] = e->place[host];
    for (int *place = found.place; place < found.place + e->hosts; place++) {
        const int *at = e->at[*place];
        *place = place_of(&found, at[GROUPS], at[CHASSIS], at[ROUTERS]) + seated[*place]++;
    }
    return found;
}

/* The nearest hosts share a router or are a hop apart, and some round trips may be odd. */
static bool try_steps(embedding *e)
{
    for (e->nearest_steps = 0; e->nearest_steps <= THERE_AND_BACK; e->nearest_steps += THERE_AND_BACK)
        for (int in_a_gap = 1; in_a_gap <= THERE_AND_BACK; in_a_gap++) {
            e->step = e->gap / in_a_gap;
            if (embedding_solve(e))
                return true;
        }
    return false;
}

lattice find_dragonfly(embedding *e)
{
    e->distance = round_trip;
    e->is_open = is_open;
    e->work = 0;
    for (int groups = 1; groups <= MOST_GROUPS && embedding_has_work_left(e); groups++) {
        e->shape = (lattice){DRAGONFLY, DRAGONFLY_SIDES, {1, groups + MOST_OTHER_ROUTERS, MOST_CHASSIS, groups}};
        embedding_lay_out(e);
        if (try_steps(e))
            return trimmed(e);
    }
    return (lattice){NO_LATTICE};
}

/* The hosts of `span` places from `first` on. */
static int list_hosts(const search *s, const lattice *shape, int first, int span, int *hosts)
{
    int count = 0;
    for (int host = 0; host < s->tree.hosts; host++)
        if (shape->place[host] >= first && shape->place[host] < first + span)
            hosts[count++] = host;
    return count;
}

/* Flows between two routers, or two groups, that one link along this side joins. */
static int flows_across(const search *s, const lattice *shape, int side, int from, flow *flows)
{
    int stride = place_of(shape, side == GROUPS, side == CHASSIS, side == ROUTERS);
    int span = side == GROUPS ? stride : shape->sides[HOSTS];
    int along = from / stride % shape->sides[side];
    bool is_first_chassis = from % place_of(shape, 1, 0, 0) < place_of(shape, 0, 1, 0);
    if (from % span != 0 || along + 1 == shape->sides[side] || (side == ROUTERS && !is_first_chassis))
        return 0;
    AUTO_FREE int *senders = allocate_zeroed(span, sizeof(int)), *receivers = allocate_zeroed(span, sizeof(int));
    int count =
        (int)fmin(list_hosts(s, shape, from, span, senders), list_hosts(s, shape, from + stride, span, receivers));
    for (int i = 0; i < count; i++)
        flows[i] = (flow){senders[i], receivers[i], s->tree.at[senders[i]].uplink.rate * s->duration};
    return count;
}

/* A link that is wider than the hosts at its ends can fill gets only as many as they do. */
void count_cables(search *s, lattice *dragonfly)
{
    AUTO_FREE flow *flows = allocate_zeroed(s->tree.hosts, sizeof *flows);
    for (int side = ROUTERS; side < DRAGONFLY_SIDES; side++) {
        int most = 0, best = 0;
        for (int from = 0; from < place_of(dragonfly, dragonfly->sides[GROUPS], 0, 0); from++) {
            int count = flows_across(s, dragonfly, side, from, flows);
            best = count > most ? from : best;
            most = count > most ? count : most;
        }
        if (most < 2)
            continue;
        s->network->run_flows(s->network, flows, flows_across(s, dragonfly, side, best, flows), s->duration);
        double longest = 0;
        for (int i = 0; i < most; i++)
            longest = fmax(longest, flows[i].seconds);
        dragonfly->cables[side] = (int)fmax(1, round(most * s->duration / longest));
    }
}
