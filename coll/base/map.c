#include "base/map.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdbool.h>

enum { LEAST_ROOM = 16 };

typedef struct map_slot {
    uint64_t key;
    int value;
    bool taken;
} map_slot;

static map_slot *probe(const number_map *map, uint64_t key)
{
    uint64_t index = scramble(key);
    while (map->slots[index & (map->room - 1)].taken && map->slots[index & (map->room - 1)].key != key)
        index++;
    return &map->slots[index & (map->room - 1)];
}

static void grow(number_map *map)
{
    number_map old = *map;
    map->room = GREATER(LEAST_ROOM, 2 * old.room);
    map->slots = NEW_ARRAY(map_slot, map->room);
    for (int i = 0; i < old.room; i++)
        if (old.slots[i].taken)
            *probe(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

int *map_at(number_map *map, uint64_t key)
{
    if (2 * map->count >= map->room)
        grow(map);
    map_slot *slot = probe(map, key);
    map->count += !slot->taken;
    slot->key = key;
    slot->taken = true;
    return &slot->value;
}
