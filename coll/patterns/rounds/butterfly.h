/* Rounds in which a power of two of the ranks pair up differently each time.
 *
 * With p = 2^k + e ranks, the first 2e fold in pairs beforehand, and the odd one of each pair sits out. */
#ifndef COLL_PATTERNS_ROUNDS_BUTTERFLY_H
#define COLL_PATTERNS_ROUNDS_BUTTERFLY_H

#include "patterns/rounds/outline.h"

typedef int peer_function(int member, int round, int members);

/* The member whose number differs in bit `round`. It keeps rank order. */
peer_function nearest_first_peer;

/* Recursive doubling: in round i, ranks 2^i apart swap all their data.
 *
 * Cost:  ⌊lg p⌋ (α + nβ), and two more rounds off powers of two.
 * Paper: Thakur, Rabenseifner and Gropp, 2005. */
void run_recursive_doubling(schedule *s, const choice *chosen);

/* Peers halve their data in each round, then retrace their steps. `order` lists the ranks; NULL is rank order. */
void butterfly_halve_and_double(outline *o, const int *order, peer_function *peer);

#endif
