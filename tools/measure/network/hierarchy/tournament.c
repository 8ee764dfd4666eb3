#include "measure/network/hierarchy/tournament.h"

#include "measure/network/hierarchy/traffic.h"

#include <math.h>

enum { EMPTY_SEAT = -1, MOST_SEATS_OF_A_LINK = 16, MOST_REPLAYS = 2 };
static const double VERY_LATE = 2.5, SHORT_LENGTH = 0.5;

/* The ratio beyond which two rates differ. */
static double clear_ratio(const search *s) { return s->is_noisy ? 1.2 : 1.08; }

tournament tournament_new(search *s, int node)
{
    tournament t = {node, .length = 1, .links = allocate_zeroed(s->tree.hosts, sizeof(int))};
    t.count = tree_links(&s->tree, node, t.links);
    AUTO_FREE double *capacities = allocate_zeroed(t.count, sizeof *capacities);
    for (int i = 0; i < t.count; i++)
        capacities[i] = tree_capacity(&s->tree, node, t.links[i]);
    double usual = quantile(capacities, t.count, 0.5);

    t.seats_of = allocate_zeroed(t.count, sizeof(int));
    t.seat = allocate_zeroed(t.count * MOST_SEATS_OF_A_LINK + 1, sizeof(int));
    for (int i = 0; i < t.count; i++) {
        double width = round(tree_capacity(&s->tree, node, t.links[i]) / usual);
        t.seats_of[i] = (int)fmax(1, fmin(width, fmin(t.count / 2.0, MOST_SEATS_OF_A_LINK)));
        for (int each = 0; each < t.seats_of[i]; each++)
            t.seat[t.seats++] = i;
    }
    if (t.seats % 2)
        t.seat[t.seats++] = EMPTY_SEAT;
    return t;
}

void tournament_free(tournament *t)
{
    free(t->links);
    free(t->seats_of);
    free(t->seat);
    free(t->matches);
}

static double seat_capacity(const search *s, const tournament *t, int place)
{
    return tree_capacity(&s->tree, t->node, t->links[place]) / t->seats_of[place];
}

static double expected_rate(const search *s, const tournament *t, const match *m)
{
    return fmin(seat_capacity(s, t, m->a), seat_capacity(s, t, m->b));
}

double match_slowdown(const search *s, const tournament *t, const match *m) { return expected_rate(s, t, m) / m->rate; }

/* The circle method: the last seat stays, and the others turn by one each round. Gives the number of matches. */
static int pair_seats(const tournament *t, match *matches)
{
    int circle = tournament_length(t), turn = t->rounds % circle, count = 0;
    for (int i = 0; i < t->seats / 2; i++) {
        int a = t->seat[(turn + i) % circle], b = t->seat[i ? (turn + circle - i) % circle : circle];
        if (a != b && a != EMPTY_SEAT && b != EMPTY_SEAT)
            matches[count++] = (match){t->rounds, a, b};
    }
    return count;
}

static transfer transfer_of(const search *s, const tournament *t, const match *m)
{
    double rate = expected_rate(s, t, m);
    return (transfer){
        {t->node, &t->links[m->a], 1}, {t->node, &t->links[m->b], 1}, rate, rate * s->duration * t->length};
}

/* Noise only ever delays, so each match keeps its best rate. Gives the slowdown of the latest. */
static double time_matches(search *s, const tournament *t, match *matches, int count)
{
    AUTO_FREE transfer *transfers = allocate_zeroed(count, sizeof *transfers);
    for (int i = 0; i < count; i++)
        transfers[i] = transfer_of(s, t, &matches[i]);
    run_transfers(s, transfers, count, BOTH_WAYS);
    double latest = 0;
    for (int i = 0; i < count; i++) {
        matches[i].rate = fmax(matches[i].rate, transfers[i].rate);
        latest = fmax(latest, match_slowdown(s, t, &matches[i]));
    }
    return latest;
}

/* A round that is a little late is played again. One that is very late is no noise, and the next can be shorter. */
static void time_round(search *s, tournament *t, match *matches, int count)
{
    double latest = time_matches(s, t, matches, count);
    for (int again = 0; s->is_noisy && again < MOST_REPLAYS && latest > clear_ratio(s) && latest < VERY_LATE; again++)
        latest = time_matches(s, t, matches, count);
    t->length = latest < VERY_LATE ? 1 : SHORT_LENGTH;
}

/* The match was too short to be trusted, so it is played again alone. */
static void raise_rates(search *s, const tournament *t, match *m)
{
    transfer again = transfer_of(s, t, m);
    again.load = m->rate;
    double rate = rate_alone(s, again, BOTH_WAYS, m->rate, s->duration);
    const int places[] = {m->a, m->b};
    for (int i = 0; i < 2; i++) {
        link_figures *link = &s->tree.at[t->links[places[i]]].uplink;
        link->rate = fmax(link->rate, rate);
    }
    tree_refresh(&s->tree);
}

void tournament_play_round(search *s, tournament *t)
{
    if (t->rounds % tournament_length(t) == 0)
        shuffle(&s->random_state, t->seat, t->seats);
    while (t->played + t->seats / 2 > t->room)
        t->matches = grow_array(t->matches, &t->room, sizeof *t->matches);
    match *matches = t->matches + t->played;
    int count = pair_seats(t, matches);
    if (count)
        time_round(s, t, matches, count);
    for (match *m = matches; m < matches + count; m++) {
        double narrower = fmin(s->tree.at[t->links[m->a]].uplink.rate, s->tree.at[t->links[m->b]].uplink.rate);
        if (m->rate > clear_ratio(s) * narrower)
            raise_rates(s, t, m);
    }
    t->played += count;
    t->rounds++;
}

bool tournament_shows_contention(const search *s, const tournament *t)
{
    for (int i = 0; i < t->played; i++)
        if (match_slowdown(s, t, &t->matches[i]) > clear_ratio(s))
            return true;
    return false;
}
