/* Direct functions have no cost model. Their parameters are guessed from the mean size, and measurement decides. */
#ifndef COLLSIM_SEARCH_GUESSES_H
#define COLLSIM_SEARCH_GUESSES_H

#include "topology/layout.h"

#include <glib.h>

/* Candidates run in waves, each pruned against those before it. The first is never pruned. */
typedef enum { FIRST_WAVE, LIKELY_WAVE, COSTLY_WAVE, WAVE_COUNT } wave;

typedef struct {
    const layout *layout;
    int64_t mean_bytes;
    bool sizes_vary;
    void (*add)(void *user, wave when, const char *name);
    void *user;
} guesser;

G_GNUC_PRINTF(3, 4) void guess_add(const guesser *g, wave when, const char *format, ...);

/* Among the trees that carry sizes with their data: knomial, levels and deadline. */
void guess_size_trees(const guesser *g);

/* Among the trees that take short blocks from a root, as records with their sizes. */
void guess_record_trees(const guesser *g);

/* Among the ways in which every rank sends to every rank, when only the two know how much. */
void guess_record_routes(const guesser *g);

#endif
