/* Blocks that go straight from their senders to their receivers. */
#ifndef COLL_PATTERNS_DIRECT_STRAIGHT_H
#define COLL_PATTERNS_DIRECT_STRAIGHT_H

#include "runtime/direct.h"
#include "runtime/transfer.h"

enum { STRAIGHT_SEQUENCE = 0 };

/* Starts the transfers between the root and the others, of the blocks that have at least `least` bytes. */
void post_rooted_blocks(transfers *all, const direct_call *call, int64_t least);

/* Linear: all blocks that are not empty.
 *
 * Cost: α + Nβ for N bytes in all, and the root's overhead for p-1 messages. */
int move_rooted_blocks(const direct_call *call);

#endif
