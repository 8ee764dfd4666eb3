/* Turns what one rank gives and takes in one round (script.h) into steps, with as few copies as it can. */
#ifndef COLL_PATTERNS_ROUNDS_ROUND_H
#define COLL_PATTERNS_ROUNDS_ROUND_H

#include "schedule/schedule.h"

typedef struct {
    int from, to, order;
    bool replicated;
    span data;
    place at; /* where this rank has it, or will receive it */
} operand;

typedef VECTOR(operand *) operand_list;

/* The receives of one round of the script, over all segments. Messages that share a link all end late. If only some are
 * awaited at a time they end one by one, and each is reduced or passed on while the next arrives. */
typedef struct {
    step_list steps;
    int first_awaited;
    int64_t awaited_bytes;
} receive_queue;

typedef struct {
    schedule *s;
    int64_t length; /* of the data */
    int rank;
    buffer home;          /* where its values land */
    bool starts_at_home;  /* otherwise a value stays in the input until something replaces it */
    int64_t most_awaited; /* bytes; 0 for no limit */
    int segments_ahead;   /* another limit, in what a round brings for one segment */
    receive_queue *queue; /* of this round; NULL for no limit */
    VECTOR(operand) given;
    operand_list taken, covering;
} round_builder;

/* Messages are sent in the order of these calls. */
static inline void round_add(round_builder *r, int from, int to, span data, int order, bool replicated)
{
    if (data.end > data.start)
        APPEND(r->given) = (operand){from, to, order, replicated, data};
}

/* Gives the steps, and starts the next round. */
void round_close(round_builder *r);

/* Copies what is still in the input. */
void round_bring_home(round_builder *r, span data);

void round_free(round_builder *r);

#endif
