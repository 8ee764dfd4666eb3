/* What libcoll keeps for one communicator. */
#ifndef COLL_CORE_CONTEXT_H
#define COLL_CORE_CONTEXT_H

#include "base/heap.h"
#include "coll/coll.h"
#include "schedule/choice.h"

enum { CACHED_SCHEDULES = 32, TAG_COUNT = 32767, LOCAL_COPY_TAG = TAG_COUNT };

typedef struct {
    int rank;
    int id; /* the same when an operation starts and when it finishes */
    step_kind kind;
    int peer;
    int64_t bytes;
    bool finished;
} coll_event;

/* How a simulation watches libcoll, and spares it memory. Any may be NULL. */
typedef struct {
    void *(*allocate)(size_t bytes); /* payload memory */
    void (*release)(void *memory);
    void (*observe)(const coll_event *event);
    const schedule *shared; /* already built for all ranks, and used for every call */
} coll_hooks;

typedef struct {
    char name[MAX_NAME_LENGTH];
    schedule *steps;
    uint64_t last_use;
} cached_schedule;

/* The executor's state, kept between calls so that they allocate nothing. */
typedef struct {
    VECTOR(int) waits;
    heap ready;
    VECTOR(MPI_Request) requests;
    step_list pending;
    void *scratch;
    size_t scratch_bytes;
} workspace;

enum { CACHED_TREES = 8 };

typedef struct {
    struct rank_tree *trees[CACHED_TREES];
    unsigned built;
} tree_cache;

void tree_cache_clear(tree_cache *cache);

/* More hooks, for direct functions. Either may be NULL. */
typedef struct {
    tree_cache *trees; /* shared by all ranks */
    /* A leader has taken in blobs. The step is negated for those that came straight to the root. */
    void (*observe_step)(int phase, int leader, int sender, int64_t bytes);
} coll_direct_hooks;

struct coll_context {
    MPI_Comm comm;
    int rank, ranks;
    const layout *layout;
    layout *own_layout;
    bool owns_comm;
    coll_hooks hooks;
    uint64_t calls, transfers_started;
    VECTOR(cached_schedule) cache;
    coll_direct_hooks direct_hooks;
    tree_cache trees;
    int64_t held_bytes, peak_bytes; /* of blobs in libcoll's buffers */
    workspace work;
    reason error;
};

/* Writes the context's error, and gives the MPI error class. */
#define context_fail(context, code, ...) (because(&(context)->error, __VA_ARGS__), (code))

/* A context on a communicator that is reserved for it. Both arguments outlive it. */
coll_context *context_new(MPI_Comm reserved, const layout *where);

/* As coll_create, on a topology already read, or on none. With `unreadable` set, it makes every rank fail. */
int context_create(MPI_Comm comm, const topology *machine, const reason *unreadable, coll_context **context);

/* Gives every rank each rank's `bytes`. It needs no layout: it is how ranks learn it. */
int context_allgather(MPI_Comm comm, const void *mine, void *all, int bytes);

/* What ranks tell each other at set-up. */
typedef struct {
    uint64_t host, topology;
} introduction;

/* Parses the name and checks that the algorithm serves the call. */
int context_choose(coll_context *context, const char *name, call_shape call, choice *chosen);

/* The same for a direct function's call, after checking the context and the root. */
int context_choose_rooted(coll_context *context, const collective *which, const char *name, int root, choice *chosen);

/* This rank's steps, from the cache if they are there. */
int context_schedule(coll_context *context, const char *name, call_shape call, const schedule **steps);

void *context_allocate(coll_context *context, size_t bytes);
/* For memory that a rank needs while others wait for it: if it left the call, they would hang. */
__attribute__((returns_nonnull)) void *context_allocate_or_abort(coll_context *context, size_t bytes);
void context_release(coll_context *context, void *memory);

static inline void context_report_step(const coll_context *context, int phase, int sender, int64_t bytes)
{
    if (context->direct_hooks.observe_step)
        context->direct_hooks.observe_step(phase, context->rank, sender, bytes);
}

/* The tag of a message of the current call. A rank may be many calls ahead of its peer, so calls use different tags. */
static inline int context_tag(const coll_context *context, int sequence)
{
    return (int)((context->calls * 61 + (uint64_t)sequence) % TAG_COUNT);
}

#endif
