/* Phases in which a power of two of the ranks pair up differently in each round.
 *
 * With p = 2^k + e ranks, the first 2e fold in pairs beforehand, and the odd one of each pair sits out. */
#ifndef COLL_ALLREDUCE_BUTTERFLY_H
#define COLL_ALLREDUCE_BUTTERFLY_H

#include "schedule/schedule.h"

typedef int peer_function(int member, int round, int members);

/* The member whose number differs in bit `round`. It keeps rank order. */
peer_function nearest_first_peer;

/* Peers swap all their data. */
void butterfly_exchange(schedule *s);

/* Peers halve their data in each round, then retrace their steps. `order` lists the ranks, or is NULL for rank order.
 */
void butterfly_halve_and_double(schedule *s, const int *order, peer_function *peer);

#endif
