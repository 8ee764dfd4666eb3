#include "measure/network/hierarchy/torus.h"

enum { MOST_PLACES_A_HOST = 4 };

static int hops(const lattice *shape, const int *from, const int *to)
{
    int sum = 0;
    for (int d = 0; d < shape->dimensions; d++) {
        int apart = abs(from[d] - to[d]);
        sum += 2 * apart > shape->sides[d] ? shape->sides[d] - apart : apart;
    }
    return sum;
}

/* A torus looks the same from each place, and in a mirror. */
static bool is_open(const embedding *e, int host, int place)
{
    for (int d = 0; host <= 1 && d < e->shape.dimensions; d++)
        if (e->at[place][d] > host * e->shape.sides[d] / 2)
            return false;
    return e->guests[place] == 0;
}

/* The most hosts that a pivot has at each distance. */
static bool count_by_distance(const embedding *e, int *needed)
{
    for (int pivot = 0; pivot < PIVOTS; pivot++) {
        int found[MOST_STEPS] = {0};
        for (int host = 0; host < e->hosts; host++) {
            int steps = embedding_steps(e, pivot, host);
            if (steps == OFF_THE_STEPS)
                return false;
            if (++found[steps] > needed[steps])
                needed[steps] = found[steps];
        }
    }
    return true;
}

static bool try_sides(embedding *e, const int *needed)
{
    int room[MOST_STEPS] = {0};
    embedding_lay_out(e);
    for (int place = 0; place < e->places; place++) {
        int steps = hops(&e->shape, e->at[0], e->at[place]);
        room[steps < MOST_STEPS ? steps : 0]++;
    }
    for (int steps = 1; steps < MOST_STEPS; steps++)
        if (room[steps] < needed[steps])
            return false;
    return embedding_solve(e);
}

/* Tries each way to make `places` of the sides from `side` on, in rising order. */
static bool try_factors(embedding *e, const int *needed, int side, int places)
{
    int *sides = e->shape.sides;
    if (side + 1 == e->shape.dimensions) {
        sides[side] = places;
        return try_sides(e, needed);
    }
    for (sides[side] = side ? sides[side - 1] : 2; sides[side] * sides[side] <= places; sides[side]++)
        if (places % sides[side] == 0 && embedding_has_work_left(e) &&
            try_factors(e, needed, side + 1, places / sides[side]))
            return true;
    return false;
}

/* A ring of 4 has the distances of 2 x 2, so fewer sides come first. */
static bool try_sizes(embedding *e, const int *needed)
{
    for (int places = e->hosts; places <= MOST_PLACES_A_HOST * e->hosts && embedding_has_work_left(e); places++)
        for (e->shape.dimensions = 1; e->shape.dimensions <= MOST_SIDES; e->shape.dimensions++)
            if (try_factors(e, needed, 0, places))
                return true;
    return false;
}

lattice find_torus(embedding *e)
{
    e->shape = (lattice){TORUS, .hop_latency = e->gap};
    e->step = e->gap;
    e->nearest_steps = 1;
    e->distance = hops;
    e->is_open = is_open;
    e->work = 0;
    int needed[MOST_STEPS] = {0};
    if (!count_by_distance(e, needed) || !try_sizes(e, needed))
        return (lattice){NO_LATTICE};
    lattice found = e->shape;
    for (int d = 0; d < found.dimensions; d++)
        found.cables[d] = 1;
    found.place = allocate_zeroed(e->hosts, sizeof(int));
    for (int host = 0; host < e->hosts; host++)
        found.place[e->order[host]] = e->place[host];
    return found;
}
