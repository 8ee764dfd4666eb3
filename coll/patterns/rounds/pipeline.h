/* Plays scripts on the data of one call. The data is cut into segments, each one round behind the one before.
 *
 * Where each rank has a block, a segment is a piece of every block. The pieces are lined up in the WORK buffer, by
 * segment and slice and in the slice's order, so that each message is one run. That copies the whole buffer.
 * With `pack` 0 the line is only a numbering: pieces stay where the user has them, and each run of them is a message.
 */
#ifndef COLL_PATTERNS_ROUNDS_PIPELINE_H
#define COLL_PATTERNS_ROUNDS_PIPELINE_H

#include "patterns/rounds/round.h"
#include "patterns/rounds/script.h"

typedef struct {
    schedule *s;
    const slicing *slices;
    int segments;
    int64_t grain; /* segments are cut at multiples of it; 0 for anywhere */
    round_builder round;
    receive_queue *queues; /* by round of the script that is playing, if receives are limited */

    /* Where each rank has a block. */
    int64_t *piece_starts; /* by segment, slice and position */
    bool packs;            /* false if the pieces stay where the user has them */
    bool in_rank_order;    /* the line is just the blocks, as the user has them */
    run_list reordering;   /* between the user's buffer and the line */
} pipeline;

/* It reads `pack`, `awaited` and `ahead`. */
pipeline pipeline_new(schedule *s, const slicing *slices, int64_t segments, const choice *chosen);

/* For data that is shared out among the ranks. If their parts differ even by an element, ranks fall out of step, and a
 * long pipeline takes up to a tenth longer. So all segments but the last then divide evenly, if they are long enough.
 */
void pipeline_cut_evenly(pipeline *run);

void pipeline_play(pipeline *run, int rank, const script *own);
void pipeline_free(pipeline *run);

/* The units that a part of WHOLE stands for. Parts that meet give spans that meet. */
span fraction_of(span data, span part);

#endif
