#include "patterns/direct/records.h"

bool records_fit(const choice *chosen, call_shape call, reason *why)
{
    return records_room(call.ranks, choice_value(chosen, "direct", 1)) <= MAX_MESSAGE_BYTES ||
           because(why, "on %d ranks, short blocks could fill more than one message; lower `direct`", call.ranks);
}

char *record_write(char *at, const block_map *blocks, int index, int64_t direct)
{
    record_size size = blocks->sizes[index] < direct ? (record_size)blocks->sizes[index] : 0;
    memcpy(at, &size, sizeof size);
    if (size > 0)
        memcpy(at + sizeof size, block_at(blocks, index), size);
    return at + sizeof size + size;
}

bool record_deliver(const char *record, const block_map *blocks, int index)
{
    int64_t size = record_length(record) - (int64_t)sizeof(record_size);
    if (size > 0 && size <= blocks->sizes[index])
        memcpy(block_at(blocks, index), record + sizeof(record_size), size);
    return size <= blocks->sizes[index];
}
