/* A collective's descriptor: who brings what, and what each rank must hold at the end. The prover, the runtime and the
 * checks on real data all work from it, so none of them asks which collective it has.
 *
 * Buffers are rows of blocks. In a gather every rank's input is one block, and block i of the root's output comes from
 * rank i. In an allreduce every rank's output is one block, the reduction of all ranks' inputs. */
#ifndef COLL_SCHEDULE_COLLECTIVE_H
#define COLL_SCHEDULE_COLLECTIVE_H

#include "base/span.h"

#include <stdbool.h>

typedef enum { EVERY_RANK, ROOT_ONLY, ALL_BUT_ROOT } buffer_owners;

typedef struct {
    buffer_owners owners;
    bool block_per_rank; /* or else one block */
} buffer_form;

/* Who knows the lengths of the blocks. */
typedef enum {
    NO_DATA,     /* a block is one unit of no bytes, so a holding says only who must have entered the call */
    EVEN_BLOCKS, /* all blocks have one length */
    ALL_KNOW,    /* one length for each rank */
    ROOT_KNOWS,  /* one length for each rank; the others know only their own */
    OWNER_KNOWS, /* one length for each rank, which not even the root knows */
    PAIRS_KNOW   /* one length for each sender and receiver */
} count_knowledge;

/* What MPI_IN_PLACE means. It applies on the ranks that have both buffers. */
typedef enum {
    NEVER_IN_PLACE,
    INPUT_IN_OUTPUT, /* one block lies at the rank's own place among many; any other input lies at the start */
    OUTPUT_IN_INPUT  /* the rank's own block stays where it is */
} in_place_form;

/* Block `block` of the inputs of `ranks` consecutive ranks, reduced if they are several. With none, the output block
 * keeps what it held. */
typedef struct {
    int first_rank, ranks;
    int block;
} block_origin;

typedef struct collective collective;
typedef struct call_arguments call_arguments; /* runtime/arguments.h */
typedef void any_function(void);

/* All that a schedule depends on, beside the layout and the algorithm. */
typedef struct {
    const collective *collective;
    int ranks;
    int64_t count; /* units in a block; with `starts`, their mean rounded up */
    int64_t unit;  /* bytes in a unit: an element's if there is an operator, 0 if there is no data, and else 1 */
    int root;
    bool commutative;
    bool in_place;
    /* NULL if blocks are even. Otherwise block i has starts[i + 1] - starts[i] units, where i is its rank or, if pairs
     * know the lengths, sender * ranks + receiver. */
    const int64_t *starts;
    int64_t fitted_bytes; /* if not 0, trees are those for blocks of this size; see runtime/templates.h */
} call_shape;

struct collective {
    const char *name;
    bool has_root, has_operator;
    count_knowledge counts;
    buffer_form input, output;
    in_place_form in_place;
    block_origin (*origin_of)(const call_shape *call, int rank, int output_block);
    const struct algorithm *algorithms; /* ended by one with no name */
    /* Calls MPI's own collective, or `stand_in` if that is not NULL. NULL if MPI has no such call. */
    int (*call_mpi)(const call_arguments *arguments, any_function *stand_in);
};

static inline bool collective_is_uneven(const collective *c)
{
    return c->counts != NO_DATA && c->counts != EVEN_BLOCKS;
}

static inline bool has_block_per_rank(const collective *c)
{
    return c->input.block_per_rank || c->output.block_per_rank;
}

/* Whether each rank has a block for each rank, on both sides. */
static inline bool has_all_pairs(const collective *c) { return c->input.block_per_rank && c->output.block_per_rank; }

static inline int longest_buffer_blocks(const collective *c, int ranks) { return has_block_per_rank(c) ? ranks : 1; }

/* Whether all ranks know a call's size, and so can choose an algorithm by it. */
static inline bool collective_size_is_known(const collective *c)
{
    return !collective_is_uneven(c) || c->counts == ALL_KNOW;
}

/* The size of a block that trees are grown for. */
static inline int64_t call_fitted_bytes(const call_shape *call)
{
    return call->fitted_bytes ? call->fitted_bytes : call->count * call->unit;
}

/* Of two calls of one collective on one communicator. */
bool call_has_shape(const call_shape *a, const call_shape *b);

/* 0, 1 or the number of ranks. */
int call_input_blocks(const call_shape *call, int rank);
int call_output_blocks(const call_shape *call, int rank);

/* In units. */
span call_input_block(const call_shape *call, int rank, int block);
int64_t call_input_length(const call_shape *call, int rank);
int64_t call_output_length(const call_shape *call, int rank);

/* Whether this rank passes MPI_IN_PLACE, and if its input then lies in its output buffer, where. */
bool call_is_in_place(const call_shape *call, int rank);
bool call_input_lies_in_output(const call_shape *call, int rank, int64_t *offset);

/* One block that a rank must hold at the end. */
typedef struct {
    int blocks_done;
    span in_output;
    int first_rank, ranks; /* the contributors */
    int64_t in_input;      /* where it starts in each contributor's input */
} holding;

/* Steps to the rank's next holding, from `(holding){0}`. False after the last. */
bool call_next_holding(const call_shape *call, int rank, holding *h);

#endif
