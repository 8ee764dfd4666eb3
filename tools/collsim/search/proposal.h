/* A candidate, and what the cost model makes of it. */
#ifndef COLLSIM_SEARCH_PROPOSAL_H
#define COLLSIM_SEARCH_PROPOSAL_H

#include "measure/trial.h"
#include "model/fabric.h"
#include "schedule/choice.h"

typedef struct {
    choice chosen;
    char name[MAX_NAME_LENGTH];
    double time;    /* the estimate; INFINITY if it lost by far */
    double score;   /* the same, worse if it has many messages or copies much */
    double copying; /* the share of a real call's time that its copies would take */
    int64_t messages;
    bool projected; /* from its first segment and the pace of the rest. That is rough, and many times quicker. */
    int sequence;
    bool explored;
} proposal;

/* What proposals are rated for. */
typedef struct {
    fabric *net;
    call_shape call;
    const trial *skewed; /* gives the ranks' arrivals; NULL if they start together */
    double limit;        /* a time past which the estimate may stop */
    bool may_project;
} rating_setup;

/* Fills in the figures of a proposal that has its choice. Gives the work that this took. */
int64_t proposal_rate(proposal *p, const rating_setup *setup);

/* Whether so many segments are worth projecting, if that is allowed. */
bool is_worth_projecting(int ranks, int64_t segments);

/* The most messages that a proposal may have, to be played in seconds. */
int64_t affordable_messages(call_shape call);

/* Whether one of the first `among` has the very same time, and no worse a score. It most likely has the same steps
 * under another name. */
bool has_better_twin(const GPtrArray *proposals, guint among, const proposal *each);

/* How many of the first of these, which are sorted by score, are worth a trial. It moves those to the front. */
guint choose_finalists(GPtrArray *ranking);

#endif
