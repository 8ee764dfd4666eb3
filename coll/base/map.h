/* A hash table from 64-bit keys to ints. Start from `(number_map){0}`, and free its `slots`. */
#ifndef COLL_BASE_MAP_H
#define COLL_BASE_MAP_H

#include <stdint.h>

typedef struct {
    struct map_slot *slots;
    int count, room;
} number_map;

/* The key's value, which is 0 at first. The pointer is valid until the next call. */
int *map_at(number_map *map, uint64_t key);

#endif
