/* Prefix sums by doubling: in each round a rank takes the sums that end d, 2d, ... (k-1)d ranks before it, and d grows
 * k-fold. With radix 2, rank 5 holds ranks 4 to 5 after one round, 2 to 5 after two, and 0 to 5 after three.
 *
 * With blocks, each first sums into its last rank, and only those double. Each then hands its sum to the next block,
 * which doubles within itself. So a host's link carries one rank's messages, not all its ranks'.
 *
 * Cost:  ⌈log_k p⌉ (α + (k-1)nβ), and one more round to leave a rank's own value out.
 * Paper: Hillis and Steele, 1986; for blocks, Brent and Kung, 1982. */
#ifndef COLL_PATTERNS_ROUNDS_PREFIX_H
#define COLL_PATTERNS_ROUNDS_PREFIX_H

#include "patterns/rounds/script.h"

/* For collectives in which a rank's origin starts at rank 0, and ends at or just before itself. */
extern const algorithm prefix_algorithms[];

#endif
