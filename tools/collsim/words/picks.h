/* The algorithms that a table names, each once, with the calls that it serves and what it does. */
#ifndef COLLSIM_WORDS_PICKS_H
#define COLLSIM_WORDS_PICKS_H

#include "words/algorithm_words.h"

typedef struct {
    char *name, *words;
    call_shape call;  /* the first that it serves */
    int64_t bytes;    /* of that call */
    GPtrArray *sizes; /* of them all, as text */
} pick;

/* An array of pick. */
GPtrArray *picks_new(void);
void picks_add(GPtrArray *picks, const char *name, const level_map *map, call_shape call, int64_t bytes);

/* "8 B and 4 KiB", after the collective's name if the picks are of several. */
char *pick_title(const GPtrArray *picks, const pick *which);

#endif
