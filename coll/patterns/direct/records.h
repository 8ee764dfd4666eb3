/* Short blocks that travel with their sizes, many to a message. A record is a size and that many bytes.
 *
 * Blocks of `direct` bytes or more go straight to their receivers, and their records are empty. Both ends of a block
 * know its size, so they agree on that. A receiver can thus bound a message's length by its number of records. */
#ifndef COLL_PATTERNS_DIRECT_RECORDS_H
#define COLL_PATTERNS_DIRECT_RECORDS_H

#include "runtime/direct.h"

#include <string.h>

typedef uint16_t record_size;

#define SHORT_BLOCK_PARAMETER(fallback)                                                                   \
    {"direct", fallback, "a block of at least this many bytes goes straight to its receiver", .least = 1, \
     .most = UINT16_MAX + 1}

static inline int64_t records_room(int64_t records, int64_t direct)
{
    return records * (sizeof(record_size) + direct - 1);
}

/* A receive with room to spare is one MPI message. */
bool records_fit(const choice *chosen, call_shape call, reason *why);

static inline int64_t record_length(const char *record)
{
    record_size size;
    memcpy(&size, record, sizeof size);
    return sizeof size + size;
}

/* Gives the record's end. */
char *record_write(char *at, const block_map *blocks, int index, int64_t direct);

/* False if the block is longer than its room. */
bool record_deliver(const char *record, const block_map *blocks, int index);

#endif
