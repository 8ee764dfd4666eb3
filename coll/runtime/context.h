/* What libcoll keeps for one communicator. */
#ifndef COLL_RUNTIME_CONTEXT_H
#define COLL_RUNTIME_CONTEXT_H

#include "coll/coll.h"
#include "runtime/name_cache.h"
#include "runtime/schedule_cache.h"

/* A context uses this many tags, which is all that MPI promises. The last is for copies inside a rank. */
enum { CONTEXT_TAGS = 32768, LOCAL_COPY_TAG = CONTEXT_TAGS - 1 };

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

/* More hooks, for direct functions. Either may be NULL. */
typedef struct {
    pattern_cache *trees; /* shared by all ranks */
    /* A leader has taken in blobs. The step is negated for those that came straight to the root. */
    void (*observe_step)(int phase, int leader, int sender, int64_t bytes);
} coll_direct_hooks;

/* For runtime/templates.h. */
enum { TEMPLATE_VERDICTS = 64, SIZE_POWERS = 17 };

typedef struct {
    uint64_t key;
    bool has_template;
} template_verdict;

typedef struct {
    int changes; /* of the size, from one call to the next */
    int64_t latest_bytes, borrowed_bytes;
    int rent_paid[SIZE_POWERS]; /* for borrowed trees */
    template_verdict verdicts[TEMPLATE_VERDICTS];
} template_history;

struct coll_context {
    int rank, ranks;
    const layout *layout;

    /* Its messages go over a communicator that the application does not use, and that returns errors. Several contexts
     * may share one: each then has tags of its own, and a table of its ranks' numbers there. */
    MPI_Comm comm;
    int first_tag;     /* of the messages that come to this rank */
    int *first_tags;   /* each rank's, or NULL if they are the same; freed with the context */
    int *rank_in_comm; /* likewise */
    bool owns_comm;
    layout *own_layout;

    coll_hooks hooks;
    coll_direct_hooks direct_hooks;
    uint64_t tag_ranges_taken, transfers_started;
    struct coll_request *spare_request; /* runtime/request.h */
    schedule_cache schedules;
    pattern_cache patterns;
    template_history templates;
    name_cache names;
    int64_t held_bytes, peak_bytes; /* of blobs in libcoll's buffers */
    reason error;
};

/* Writes the context's error, and gives the MPI error class. */
#define context_fail(context, code, ...) (because(&(context)->error, __VA_ARGS__), (code))

/* A context on a communicator that is reserved for it. Both arguments outlive it. */
coll_context *context_new(MPI_Comm reserved, const layout *where);
int context_free(coll_context *context);
void context_empty_caches(coll_context *context);

/* For the layout's flag of that name: true only under a simulation that does not share a host's loopback. */
bool needs_one_local_receive(void);

bool is_intercommunicator(MPI_Comm comm);

/* Gives every rank each rank's `bytes`. It needs no layout: it is how ranks learn it. */
int context_allgather(MPI_Comm comm, const void *mine, void *all, int bytes);

/* What ranks tell each other at set-up. */
typedef struct {
    uint64_t host, topology;
} introduction;

void *context_allocate(coll_context *context, size_t bytes);
/* For memory that a rank needs while others wait for it: if it left the call, they would hang. */
__attribute__((returns_nonnull)) void *context_allocate_or_abort(coll_context *context, size_t bytes);
void context_release(coll_context *context, void *memory);

static inline int context_peer(const coll_context *context, int rank)
{
    return context->rank_in_comm ? context->rank_in_comm[rank] : rank;
}

static inline void context_report(const coll_context *context, coll_event event)
{
    if (context->hooks.observe)
        context->hooks.observe(&event);
}

static inline void context_report_step(const coll_context *context, int phase, int sender, int64_t bytes)
{
    if (context->direct_hooks.observe_step)
        context->direct_hooks.observe_step(phase, context->rank, sender, bytes);
}

#endif
