/* The player times a collective call from what its ranks do, with no stack for each rank and no matching of messages
 * while it runs. It follows SMPI's rules for sends, receives and waits, and SimGrid's for links and for rounding. */
#ifndef COLL_ESTIMATE_PLAYER_H
#define COLL_ESTIMATE_PLAYER_H

#include "estimate/traffic.h"
#include "schedule/matching.h"

typedef struct player player;

typedef enum {
    DO_SEND,
    DO_BLOCKING_SEND,
    DO_RECEIVE,
    DO_REDUCE,
    DO_WAIT, /* for any one of the rank's watched transfers */
    DO_RETURN
} action_kind;

typedef struct {
    action_kind kind;
    int transfer; /* a send's or a receive's number */
    int peer;     /* a send's receiver */
    double bytes; /* of a send, or of one operand */
} action;

enum { NO_TRANSFER = -1 };

/* What the ranks do. */
typedef struct {
    const layout *layout;
    int transfer_count;
    const int *partner; /* by send: its receive */
    /* A rank's next action. `ended` is the transfer that its last action waited for, or NO_TRANSFER. A wait that has
     * not yet got one is asked for again. */
    action (*next)(void *state, player *p, int rank, int ended);
    void *state;
} rank_program;

/* Lets the rank's waits take the transfer. Of several that have ended, a wait takes the one that was watched first. */
void player_watch(player *p, int rank, int transfer);

/* Is told of each message: before its send is paid for, and once its receive is. Times are by the clock. */
typedef struct {
    void *(*sent)(int from, int to, double bytes, double time); /* gives the `message` of the second, or NULL */
    void (*received)(void *message, double matched, double time);
} message_observer;

typedef struct {
    double start;           /* the clock at first. Times are rounded as they would be there. */
    const double *arrivals; /* by rank, the seconds after which it enters; or NULL */
    double limit;           /* stop so long after the start */
    solver_budget budget;
    double *finish;                   /* if not NULL, it gets each rank's seconds from the start until it returns */
    const message_observer *observer; /* or NULL */
} play_options;

typedef struct {
    enum { PLAYED_TO_END, PLAYED_TO_LIMIT, PLAYED_TO_DEADLOCK } end;
    double time;             /* from the start until the last rank returns; INFINITY unless it was played to its end */
    int64_t work;            /* grows as the player's own running time does */
    double full_solver_work; /* see traffic.h */
} play_outcome;

play_outcome player_play(const network_model *net, const rank_program *program, const play_options *options);

#endif
