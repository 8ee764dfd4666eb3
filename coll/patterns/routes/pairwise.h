/* Pairwise exchange: in each turn every rank sends to the rank some places on in the machine's order, and receives from
 * the one as many places back. So no rank has two senders in a turn. `window` turns are under way at a time.
 *
 * With `shuffle` the distances come in an order that mixes near and far, so that the links between switches are busy
 * from the start, and are not all wanted at once later.
 *
 * Cost: (p-1)(α / window + nβ). */
#ifndef COLL_PATTERNS_ROUTES_PAIRWISE_H
#define COLL_PATTERNS_ROUTES_PAIRWISE_H

#include "schedule/choice.h"

#define WINDOW_PARAMETER(fallback) \
    {"window", fallback, "how many exchanges are under way at a time", .least = 1, .most = 1 << 20}
#define SHUFFLE_PARAMETER {"shuffle", "1", "1 to mix near and far peers, or 0 for the nearest first", .most = 1}

typedef struct {
    const layout *where;
    int position;
    int stride; /* between the distances of one turn and the next */
} pairing;

pairing pairing_of(const layout *where, const choice *chosen, int rank);

/* Turns run from 1 to p-1. */
int pairing_receiver(const pairing *p, int turn);
int pairing_sender(const pairing *p, int turn);

#endif
