/* A round robin among the links of one switch. In each round they exchange data in pairs, all at once.
 *
 * If the switch is really several, a pair on one of them keeps its rate while the pairs between two share an uplink:
 *
 *     a  b    c  d         round 1: a-b, c-d   both on time
 *     '--'----'--'         round 2: a-c, b-d   both late
 */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_TOURNAMENT_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_TOURNAMENT_H

#include "measure/network/hierarchy/search.h"

typedef struct {
    int round, a, b; /* places in `links` */
    double rate;
} match;

typedef struct {
    int node, count, *links;
    int *seats_of;    /* a link that is several times as wide as the usual one plays so many matches at once */
    int seats, *seat; /* an even number; each has a place in `links`, or is empty */
    double length;    /* of the next round's matches, in durations */
    int rounds, played, room;
    match *matches;
} tournament;

tournament tournament_new(search *s, int node);
void tournament_free(tournament *t);

/* After so many rounds, every link has met every other. */
static inline int tournament_length(const tournament *t) { return t->seats - 1; }

/* A match that is faster than its links were thought to be raises their rates. */
void tournament_play_round(search *s, tournament *t);

/* How many times longer a match took than its two links explain. */
double match_slowdown(const search *s, const tournament *t, const match *m);

/* Whether any match was late by more than noise. */
bool tournament_shows_contention(const search *s, const tournament *t);

#endif
