#include "measure/network/hierarchy/embedding.h"

#include "measure/network/hierarchy/by_latency.h"

#include <math.h>
#include <string.h>

enum {
    LANDMARKS = 16, /* the first hosts, which ping each other. Few wrong shapes have room for them. */
    LEAST_HOSTS = 6,
    MOST_WORK = 200000000 /* places and distances: about a second */
};
static const double JITTERS_IN_A_STEP = 5, STEP_TOLERANCE = 0.25;
static const double LEAST_STEP = 0.002, MOST_JITTER = 0.04; /* of a latency */

static double latency_of(const embedding *e, int a, int b) { return latency_between(e->s, e->order[a], e->order[b]); }

static bool has_time(const embedding *e) { return e->s->network->now(e->s->network) <= e->s->deadline; }

int embedding_steps(const embedding *e, int a, int b)
{
    double steps = a == b ? 0 : e->nearest_steps + (latency_of(e, a, b) - e->nearest) / e->step;
    bool is_whole = fabs(steps - round(steps)) < STEP_TOLERANCE && round(steps) >= 0 && round(steps) < MOST_STEPS;
    return is_whole ? (int)round(steps) : OFF_THE_STEPS;
}

static bool find_gap(embedding *e)
{
    AUTO_FREE double *seen = allocate_zeroed((size_t)PIVOTS * e->hosts, sizeof *seen);
    int count = 0;
    for (int pivot = 0; pivot < PIVOTS; pivot++)
        for (int host = pivot + 1; host < e->hosts; host++) {
            if (!has_time(e))
                return false;
            if ((seen[count++] = latency_of(e, pivot, host)) < e->nearest) {
                e->nearest = seen[count - 1];
                e->neighbours[0] = e->order[pivot];
                e->neighbours[1] = e->order[host];
            }
        }
    sort_rising(seen, count);
    double least_gap = fmax(JITTERS_IN_A_STEP * e->s->latency_jitter, LEAST_STEP * seen[0]), gap = INFINITY;
    for (int i = 1; i < count; i++)
        if (seen[i] - seen[i - 1] > least_gap)
            gap = fmin(gap, seen[i] - seen[i - 1]);
    double range = seen[count - 1] - seen[0];
    e->gap = range / fmax(1, round(range / gap));
    return isfinite(gap);
}

/* Of the three ways to pair four hosts of a tree, the two longest are equal. */
static bool may_be_a_tree(const embedding *e)
{
    for (int d = 3; d < e->hosts; d++)
        for (int c = 2; c < d && c < (d < LANDMARKS ? LANDMARKS : PIVOTS); c++)
            for (int b = 1; b < c; b++) {
                double sums[] = {latency_of(e, 0, b) + latency_of(e, c, d), latency_of(e, 0, c) + latency_of(e, b, d),
                                 latency_of(e, 0, d) + latency_of(e, b, c)};
                sort_rising(sums, 3);
                if (sums[2] - sums[1] > e->gap / 2)
                    return false;
            }
    return true;
}

bool embedding_begin(embedding *e, search *s)
{
    int hosts = s->tree.hosts;
    *e = (embedding){s, hosts, allocate_zeroed(hosts, sizeof(int)), .nearest = INFINITY,
                     .place = allocate_zeroed(hosts, sizeof(int))};
    for (int host = 0; host < hosts; host++)
        e->order[host] = host;
    shuffle(&(uint64_t){0}, e->order, hosts);
    return hosts >= LEAST_HOSTS && s->latency_jitter <= MOST_JITTER * s->usual_latency && find_gap(e) &&
           !may_be_a_tree(e);
}

void embedding_free(embedding *e)
{
    free(e->order);
    free(e->place);
    free(e->at);
    free(e->guests);
}

bool embedding_has_work_left(const embedding *e) { return e->work < MOST_WORK; }

void embedding_lay_out(embedding *e)
{
    e->places = 1;
    for (int d = 0; d < e->shape.dimensions; d++)
        e->places *= e->shape.sides[d];
    free(e->at);
    free(e->guests);
    e->at = allocate_zeroed(e->places, sizeof *e->at);
    e->guests = allocate_zeroed(e->places, sizeof *e->guests);
    for (int place = 0; place < e->places; place++)
        for (int d = 0, rest = place; d < e->shape.dimensions; rest /= e->shape.sides[d++])
            e->at[place][d] = rest % e->shape.sides[d];
    e->work += (long)e->places * e->shape.dimensions;
}

static int distance(embedding *e, int from, int to)
{
    e->work++;
    return e->distance(&e->shape, e->at[from], e->at[to]);
}

static bool tells_apart(embedding *e, int from, const int *places, int count)
{
    for (int i = 1; i < count; i++)
        if (distance(e, from, places[i]) != distance(e, from, places[0]))
            return true;
    return false;
}

/* Where a host may lie, given those before it. It pings one of them only if that tells something, or as a check, so the
 * pings grow little faster than the hosts. */
static int *list_places(embedding *e, int host, int *count)
{
    AUTO_FREE int *places = allocate_zeroed(e->places, sizeof *places);
    *count = 0;
    for (int place = 0; place < e->places; place++)
        if (e->is_open(e, host, place))
            places[(*count)++] = place;
    e->work += e->places;
    for (int other = 0; other < host && *count != 0; other++) {
        bool is_check = host < LANDMARKS || other < PIVOTS || other == host - 1;
        if (!is_check && !tells_apart(e, e->place[other], places, *count))
            continue;
        int steps = embedding_steps(e, other, host), kept = 0;
        for (int i = 0; i < *count; i++)
            if (distance(e, e->place[other], places[i]) == steps)
                places[kept++] = places[i];
        *count = kept;
    }
    return memcpy(allocate_zeroed(*count + 1, sizeof *places), places, *count * sizeof *places);
}

static bool place_from(embedding *e, int host)
{
    if (host == e->hosts)
        return true;
    int count;
    AUTO_FREE int *places = list_places(e, host, &count);
    for (int i = 0; i < count && embedding_has_work_left(e); i++) {
        e->guests[e->place[host] = places[i]]++;
        if (place_from(e, host + 1))
            return true;
        e->guests[places[i]]--;
    }
    return false;
}

bool embedding_solve(embedding *e) { return has_time(e) && place_from(e, 0); }
