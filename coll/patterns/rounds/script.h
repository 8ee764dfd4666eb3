/* Rounds: the one phase that reductions, broadcasts and allgathers are made of.
 *
 * Each rank holds a value for each element, at first its input. In a round, ranks contribute the values that they
 * held before it. A rank that is given contributions to an element then holds their reduction, in rising `order`;
 * its own value counts only if it contributes that too. So one contribution alone is a copy.
 *
 * A script lists one rank's contributions, given and taken. It names fractions of the data and no root, so it is
 * written once and serves every count and root. */
#ifndef COLL_PATTERNS_ROUNDS_SCRIPT_H
#define COLL_PATTERNS_ROUNDS_SCRIPT_H

#include "schedule/choice.h"

enum { FRACTION_BITS = 40, MOST_SEGMENTS = 4096, MAX_SLICES = 2 * MAX_TORUS_DIMENSIONS };

/* All of a slice of the data. Cut it with span_part. */
#define WHOLE ((span){0, (int64_t)1 << FRACTION_BITS})

typedef enum { EVERY_SEGMENT, EVEN_SEGMENTS, ODD_SEGMENTS } segment_filter;

/* When a contribution is made. The zero value is always. */
typedef struct {
    int first, end; /* positions in the slice's order */
    bool with_root; /* if the root is among them; otherwise, if it is not */
    unsigned char segments;
} condition;

typedef struct {
    int round, slice;
    int from, to, order;
    bool replicated; /* several ranks reduce the same elements, so `order` binds even if the operator commutes */
    condition only;
    span data;
} contribution;

/* By rising round. Within one, messages are sent in this order. */
typedef VECTOR(contribution) script;

/* The data is cut evenly into slices that go their own ways at the same time. */
typedef struct {
    int count;
    /* By slice, if it needs them: the ranks in some order, and each rank's position in it. Where each rank has a block,
     * part i of p of the slice is that of rank order[i]; with no order, of rank i. */
    int *order[MAX_SLICES], *position[MAX_SLICES];
} slicing;

#define SEGMENTS_PARAMETER(fallback) \
    {"segments", fallback, "how many pieces of the data are pipelined", .least = 1, .most = MOST_SEGMENTS}

#define AHEAD_PARAMETER                                                                          \
    {"ahead", "0", "for how many segments a rank posts the receives of a round; 0 for no limit", \
     .most = MOST_IN_FLIGHT, .rarely_set = true}
#define AWAITED_PARAMETER                                                                                          \
    {"awaited", "0", "a rank posts no further receive of a round while it awaits this many bytes; 0 for no limit", \
     .most = MAX_MESSAGE_BYTES, .rarely_set = true}
#define PACK_PARAMETER                                                                                                \
    {"pack", "1", "1 to line blocks up in a copy, for fewer messages; 0 to send them from where they lie", .most = 1, \
     .rarely_set = true}

#endif
