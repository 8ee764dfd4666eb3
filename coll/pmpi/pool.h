/* The process's contexts. They share the job's one reserved communicator, and one budget of memory.
 *
 * Each context has a block of tags for the messages that come to it. A rank picks its block alone and tells its peers,
 * so threads that set up different communicators at once have nothing to agree on. */
#ifndef COLL_PMPI_POOL_H
#define COLL_PMPI_POOL_H

#include "runtime/context.h"

#include <stdatomic.h>

enum { NO_BLOCK = -1 };

typedef struct {
    const layout *where;
    pattern_cache patterns;
} parked_patterns;

typedef struct {
    int block;
    atomic_int use;
    size_t cached_bytes;            /* as the budget last saw them */
    VECTOR(parked_patterns) parked; /* of the layouts that the context is not using */
    coll_context context;
} pooled_context;

/* The first blocks are for communicators that all ranks number alike with no message. */
int pool_fixed_blocks(void);

/* Gives a context with its own tags, but none of its peers'. With NO_BLOCK it picks one, or gives NULL if it has run
 * out of tags or memory. */
pooled_context *pool_take(int block, int rank, int ranks);
void pool_give_back(pooled_context *pooled);

/* A call lies between these two. False if one is under way already. */
bool pool_enter(pooled_context *pooled);
void pool_leave(pooled_context *pooled);

void pool_use_layout(pooled_context *pooled, const layout *where);

#endif
