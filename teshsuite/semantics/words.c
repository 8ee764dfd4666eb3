#include "words.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 16 };

/* SMPI's own sends misplace the items of an indexed type whose first block is not at 0. */
#ifdef SMPI_H
static const type_map maps[MAP_COUNT] = {{0, 1, 2}, {0, 1, 2}, {0, 3, 4}, {0, 2, 3}, {0, 4, 5}};
#else
static const type_map maps[MAP_COUNT] = {{0, 1, 2}, {0, 1, 2}, {1, 0, 2}, {0, 2, 3}, {2, 5, 4}};
#endif

static size_t bytes_of(const words *w)
{
    return ((size_t)w->pairs * w->map.extent + 2 * (size_t)MARGIN) * sizeof(uint32_t);
}

words words_new(int map, int pairs)
{
    words w = {.map = maps[map], .type = MPI_UINT32_T, .items = map == SINGLE_WORDS ? 2 : 1, .pairs = pairs};
    if (map == WHOLE_PAIRS)
        MPI_Type_contiguous(2, MPI_UINT32_T, &w.type);
    else if (map == SPREAD_PAIRS)
        MPI_Type_vector(2, 1, 2, MPI_UINT32_T, &w.type);
    else if (map != SINGLE_WORDS)
        MPI_Type_indexed(2, (int[]){1, 1}, (int[]){w.map.a, w.map.b}, MPI_UINT32_T, &w.type);
    if (map != SINGLE_WORDS)
        MPI_Type_commit(&w.type);
    if (!(w.memory = malloc(bytes_of(&w))))
        abort();
    memset(w.memory, 0xa5, bytes_of(&w));
    w.data = w.memory + MARGIN;
    return w;
}

void words_free(words *w)
{
    if (w->items == 1)
        MPI_Type_free(&w->type);
    free(w->memory);
}

pair pair_get(type_map map, const void *data, int index)
{
    const uint32_t *at = (const uint32_t *)data + (size_t)index * map.extent;
    return (pair){at[map.a], at[map.b]};
}

void pair_set(type_map map, void *data, int index, pair value)
{
    uint32_t *at = (uint32_t *)data + (size_t)index * map.extent;
    at[map.a] = value.a;
    at[map.b] = value.b;
}

bool words_equal(const words *x, const words *y) { return memcmp(x->memory, y->memory, bytes_of(x)) == 0; }
