#include "pmpi/pool.h"

#include "pmpi/job.h"
#include "runtime/request.h"

#include <pthread.h>

enum {
    MOST_CONTEXTS = 2048,
    MOST_FIXED_BLOCKS = 64,
    MOST_MEMBERS = 1 << 21, /* of all contexts together; each costs some tens of bytes */
    MOST_CACHED_BYTES = 64 << 20
};

enum { IDLE, IN_A_CALL, BEING_EMPTIED };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pooled_context *by_block[MOST_CONTEXTS];
static int64_t members;
static size_t cached_bytes;

/* Most blocks are left for the communicators that must ask for one. */
int pool_fixed_blocks(void) { return GREATER(1, LESSER(MOST_FIXED_BLOCKS, job.tag_blocks / 4)); }

static int find_free_block(int ranks)
{
    if (members + ranks > MOST_MEMBERS)
        return NO_BLOCK;
    for (int block = pool_fixed_blocks(); block < LESSER(job.tag_blocks, MOST_CONTEXTS); block++)
        if (!by_block[block])
            return block;
    return NO_BLOCK;
}

pooled_context *pool_take(int block, int rank, int ranks)
{
    pooled_context *pooled = NULL;
    pthread_mutex_lock(&lock);
    if (block == NO_BLOCK)
        block = find_free_block(ranks);
    if (block != NO_BLOCK) {
        pooled = by_block[block] = NEW_ARRAY(pooled_context, 1);
        pooled->block = block;
        pooled->context = (coll_context){rank, ranks, .comm = job.reserved, .first_tag = block * CONTEXT_TAGS};
        members += ranks;
    }
    pthread_mutex_unlock(&lock);
    return pooled;
}

static void empty_caches(pooled_context *pooled)
{
    request_drop_spare(&pooled->context);
    context_empty_caches(&pooled->context);
    for (int i = 0; i < pooled->parked.count; i++)
        pattern_cache_clear(&pooled->parked.at[i].patterns);
    cached_bytes -= pooled->cached_bytes;
    pooled->cached_bytes = 0;
}

void pool_give_back(pooled_context *pooled)
{
    if (!pooled)
        return;
    pthread_mutex_lock(&lock);
    by_block[pooled->block] = NULL;
    members -= pooled->context.ranks;
    empty_caches(pooled);
    pthread_mutex_unlock(&lock);
    free(pooled->context.rank_in_comm);
    free(pooled->context.first_tags);
    free(pooled->parked.at);
    free(pooled);
}

ON_EVERY_CALL bool pool_enter(pooled_context *pooled)
{
    int use = IDLE;
    while (!atomic_compare_exchange_strong(&pooled->use, &use, IN_A_CALL) && use == BEING_EMPTIED)
        use = IDLE;
    return use == IDLE;
}

static void empty_idle_contexts(void)
{
    for (int block = 0; block < MOST_CONTEXTS; block++) {
        pooled_context *pooled = by_block[block];
        if (pooled && atomic_compare_exchange_strong(&pooled->use, &(int){IDLE}, BEING_EMPTIED)) {
            empty_caches(pooled);
            pooled->use = IDLE;
        }
    }
}

ON_EVERY_CALL void pool_leave(pooled_context *pooled)
{
    size_t bytes = pooled->context.schedules.bytes + pooled->context.patterns.bytes;
    for (int i = 0; i < pooled->parked.count; i++)
        bytes += pooled->parked.at[i].patterns.bytes;
    if (bytes != pooled->cached_bytes) {
        pthread_mutex_lock(&lock);
        cached_bytes += bytes - pooled->cached_bytes;
        pooled->cached_bytes = bytes;
        if (cached_bytes - bytes > MOST_CACHED_BYTES)
            empty_idle_contexts();
        pthread_mutex_unlock(&lock);
    }
    atomic_store_explicit(&pooled->use, IDLE, memory_order_release);
}

void pool_use_layout(pooled_context *pooled, const layout *where)
{
    coll_context *context = &pooled->context;
    if (context->layout && context->layout != where) {
        int index = 0;
        while (index < pooled->parked.count && pooled->parked.at[index].where != where)
            index++;
        if (index == pooled->parked.count)
            APPEND(pooled->parked) = (parked_patterns){where};
        pattern_cache wanted = pooled->parked.at[index].patterns;
        pooled->parked.at[index] = (parked_patterns){context->layout, context->patterns};
        context->patterns = wanted;
    }
    context->layout = where;
}
