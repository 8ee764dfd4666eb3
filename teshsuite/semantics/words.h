/* Buffers of 32-bit words under several type maps, with every other word guarded. */
#ifndef COLLSIM_TEST_WORDS_H
#define COLLSIM_TEST_WORDS_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t a, b;
} pair;

/* Where a pair's two words lie, and how far apart pairs are, in words. */
typedef struct {
    int a, b, extent;
} type_map;

enum { SINGLE_WORDS, WHOLE_PAIRS, SWAPPED_PAIRS, SPREAD_PAIRS, OFFSET_PAIRS, MAP_COUNT };

typedef struct {
    type_map map;
    MPI_Datatype type;
    int items; /* of `type` in a pair */
    int pairs;
    uint32_t *memory, *data;
} words;

words words_new(int map, int pairs);
void words_free(words *w);

pair pair_get(type_map map, const void *data, int index);
void pair_set(type_map map, void *data, int index, pair value);

/* Whether two buffers made alike are equal, gaps and margins included. */
bool words_equal(const words *x, const words *y);

#endif
