#include "calls.h"

#include "base/hash.h"

#include <string.h>

/* ORDER_DEPENDENT claims to commute and does not, like a maximum of signed zeros: ranks must still agree. */
typedef enum { INTEGER_SUM, USER_SUM, COMPOSITION, ORDER_DEPENDENT, OPERATOR_KINDS } operator_kind;
enum { FOR_COUNT = -1, FOR_ROOT = -2, FOR_IN_PLACE = -3, FOR_INPUT_MAP = -4, FOR_OUTPUT_MAP = -5, FOR_ORDER = -6 };
typedef enum { IN_ORDER, BACKWARDS, WITH_ROOM_BETWEEN, ARRANGEMENTS } arrangement;

static uint32_t draw(int number, int rank, int index)
{
    return (uint32_t)scramble(hash_with(hash_with(number, rank), index));
}

static pair pair_of(int number, int rank, int index)
{
    return (pair){draw(number, rank, 2 * index) | 1, draw(number, rank, 2 * index + 1)};
}

static operator_kind current_kind;
static type_map current_map;

static pair combine(pair x, pair y)
{
    if (current_kind == COMPOSITION) /* of the maps t -> a t + b */
        return (pair){x.a * y.a, x.a * y.b + x.b};
    return (pair){x.a + y.a, current_kind == ORDER_DEPENDENT ? 3 * x.b + 5 * y.b : x.b + y.b};
}

static void apply(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++)
        pair_set(current_map, inout, i, combine(pair_get(current_map, in, i), pair_get(current_map, inout, i)));
}

/* The last two pass the sizes at which MPI libraries stop sending eagerly. */
static int draw_count(const collective *which, int number, int ranks)
{
    int extra = draw(number, 0, FOR_COUNT) % 500, longest = which->input.block_per_rank ? 20000 / ranks : 9000;
    int counts[COUNT_KINDS] = {0, 1, ranks - 1, ranks, 3 * ranks + 1, 600 + extra, longest + extra};
    return which->counts == NO_DATA ? 0 : counts[number % COUNT_KINDS];
}

/* Blocks may be empty. In place, two ranks have equally much for each other. */
static int64_t *draw_starts(const call_shape *shape, int number)
{
    int ranks = shape->ranks, blocks = shape->collective->counts == PAIRS_KNOW ? ranks * ranks : ranks;
    int64_t *starts = NEW_ARRAY(int64_t, blocks + 1);
    for (int i = 0; i < blocks; i++) {
        int mirrored = i % ranks * ranks + i / ranks,
            index = shape->in_place && blocks > ranks ? LESSER(i, mirrored) : i;
        starts[i + 1] = starts[i] + (shape->count * (draw(number, index, FOR_COUNT) % 4) + 2) / 3;
    }
    return starts;
}

static int draw_map(const drawn_call *call, int purpose)
{
    if (!call->shape.collective->has_operator)
        return draw(call->number, call->rank, purpose) % MAP_COUNT;
    return current_kind == INTEGER_SUM ? SINGLE_WORDS
                                       : 1 + draw(call->number, call->rank, FOR_INPUT_MAP) % (MAP_COUNT - 1);
}

/* `counts` has each block's pairs. */
static void allocate_blocks(const drawn_call *call, drawn_buffer *b, int blocks, int least_pairs, int purpose)
{
    const collective *which = call->shape.collective;
    bool has_displacements = collective_is_uneven(which) && !which->has_operator && blocks > 1;
    arrangement how = has_displacements ? draw(call->number, purpose, FOR_ORDER) % ARRANGEMENTS : IN_ORDER;
    int end = 0, map = draw_map(call, purpose);
    for (int i = 0; i < blocks; i++) {
        int block = how == BACKWARDS ? blocks - 1 - i : i;
        b->displacements[block] = end + (how == WITH_ROOM_BETWEEN ? block % 3 : 0);
        end = b->displacements[block] + b->counts[block];
    }
    b->data = words_new(map, GREATER(end, least_pairs));
    b->expected = words_new(map, b->data.pairs);
}

static void put_input(const drawn_call *call, const drawn_buffer *b, int block, int at)
{
    span source = call_input_block(&call->shape, call->rank, block);
    for (int i = 0; i < span_length(source); i++) {
        pair value = pair_of(call->number, call->rank, source.start + i);
        pair_set(b->data.map, b->data.data, at + i, value);
        pair_set(b->data.map, b->expected.data, at + i, value);
    }
}

static void expect_holding(const drawn_call *call, const holding *h)
{
    const drawn_buffer *b = &call->output;
    for (int i = 0; i < span_length(h->in_output) && h->ranks > 0; i++) {
        pair total = pair_of(call->number, h->first_rank, h->in_input + i);
        for (int other = h->first_rank + 1; other < h->first_rank + h->ranks; other++)
            total = combine(total, pair_of(call->number, other, h->in_input + i));
        pair_set(b->data.map, b->expected.data, b->displacements[h->blocks_done - 1] + i, total);
    }
}

static void fill_buffers(drawn_call *call)
{
    const call_shape *shape = &call->shape;
    int rank = call->rank, inputs = call_input_blocks(shape, rank), outputs = call_output_blocks(shape, rank);
    int64_t offset;
    bool in_output = call_input_lies_in_output(shape, rank, &offset), in_one_block = in_output && inputs > outputs;
    for (int block = 0; block < inputs; block++)
        call->input.counts[block] = span_length(call_input_block(shape, rank, block));
    for (holding h = {0}; call_next_holding(shape, rank, &h);)
        call->output.counts[h.blocks_done - 1] = span_length(h.in_output);
    allocate_blocks(call, &call->input, inputs, 0, FOR_INPUT_MAP);
    allocate_blocks(call, &call->output, outputs, in_one_block ? call_input_length(shape, rank) : 0, FOR_OUTPUT_MAP);
    for (int block = 0; block < inputs; block++)
        if (in_output && !in_one_block)
            put_input(call, &call->output, block, call->output.displacements[inputs < outputs ? rank : block]);
        else
            put_input(call, in_output ? &call->output : &call->input, block, call->input.displacements[block]);
    for (holding h = {0}; call_next_holding(shape, rank, &h);)
        expect_holding(call, &h);
}

static user_buffer user_buffer_of(const drawn_call *call, drawn_buffer *b, buffer_form form, int blocks)
{
    const collective *which = call->shape.collective;
    for (int block = 0; block < blocks; block++) {
        b->counts[block] *= b->data.items;
        b->displacements[block] *= b->data.items;
    }
    user_buffer user = {blocks ? b->data.data : NULL, blocks ? b->data.type : MPI_DATATYPE_NULL,
                        blocks ? b->counts[0] : -1};
    if (collective_is_uneven(which) && form.block_per_rank) {
        user.counts = NUMBER_LIST(blocks ? b->counts : (int *)NULL);
        if (!which->has_operator)
            user.displacements = NUMBER_LIST(blocks ? b->displacements : (int *)NULL);
    }
    return user;
}

static void set_arguments(drawn_call *call)
{
    const call_shape *shape = &call->shape;
    const collective *which = shape->collective;
    call_arguments *a = &call->arguments;
    a->send = user_buffer_of(call, &call->input, which->input, call_input_blocks(shape, call->rank));
    a->receive = user_buffer_of(call, &call->output, which->output, call_output_blocks(shape, call->rank));
    if (which->has_operator)
        a->receive = (user_buffer){a->receive.data, a->send.type, a->send.count, a->send.counts};
    if (!call_is_in_place(shape, call->rank))
        return;
    user_buffer *absent = which->in_place == INPUT_IN_OUTPUT ? &a->send : &a->receive;
    if (!which->has_operator)
        *absent = (user_buffer){.type = MPI_DATATYPE_NULL, .count = -1};
    absent->data = MPI_IN_PLACE;
}

drawn_call call_draw(const collective *which, MPI_Comm comm, int number)
{
    drawn_call call = {number, .shape = {which}, .arguments = {.op = MPI_SUM, .comm = comm}};
    call_shape *shape = &call.shape;
    MPI_Comm_rank(comm, &call.rank);
    MPI_Comm_size(comm, &shape->ranks);
    current_kind = which->has_operator ? number % OPERATOR_KINDS : INTEGER_SUM;
    shape->commutative = current_kind != COMPOSITION;
    shape->count = draw_count(which, number, shape->ranks);
    shape->root = call.arguments.root = which->has_root ? draw(number, 0, FOR_ROOT) % shape->ranks : 0;
    shape->in_place = which->in_place != NEVER_IN_PLACE && draw(number, 0, FOR_IN_PLACE) % 2;
    shape->starts = collective_is_uneven(which) ? draw_starts(shape, number) : NULL;
    call.input = (drawn_buffer){.counts = NEW_ARRAY(int, shape->ranks), .displacements = NEW_ARRAY(int, shape->ranks)};
    call.output = (drawn_buffer){.counts = NEW_ARRAY(int, shape->ranks), .displacements = NEW_ARRAY(int, shape->ranks)};
    fill_buffers(&call);
    set_arguments(&call);
    current_map = call.input.data.map;
    if (current_kind != INTEGER_SUM)
        MPI_Op_create(apply, shape->commutative, &call.arguments.op);
    return call;
}

bool call_misstates_its_operator(int number) { return number % OPERATOR_KINDS == ORDER_DEPENDENT; }

/* Takes whatever second words the result has for the right ones. False if rank 0 holds the same reduction otherwise. */
static bool adopt_second_words(const drawn_call *call)
{
    const words *result = &call->output.data;
    holding own = {0}, first = {0};
    call_next_holding(&call->shape, call->rank, &own);
    call_next_holding(&call->shape, 0, &first);
    uint64_t digest = 0;
    for (int i = 0; i < span_length(own.in_output) && own.ranks > 0; i++) {
        pair expected = pair_get(result->map, call->output.expected.data, i);
        expected.b = pair_get(result->map, result->data, i).b;
        pair_set(result->map, call->output.expected.data, i, expected);
        digest = hash_with(digest, expected.b);
    }
    uint64_t first_digest = digest;
    MPI_Bcast(&first_digest, 1, MPI_UINT64_T, 0, call->arguments.comm);
    bool same_reduction =
        own.ranks == first.ranks && own.in_input == first.in_input && own.in_output.end == first.in_output.end;
    return !same_reduction || digest == first_digest;
}

/* In place, what lies past a reduce-scatter's result is left open. */
static void forgive_spent_input(const drawn_call *call)
{
    const words *result = &call->output.data;
    if (call->shape.collective->has_operator)
        for (int i = call_output_length(&call->shape, call->rank); i < result->pairs; i++)
            pair_set(result->map, call->output.expected.data, i, pair_get(result->map, result->data, i));
}

const char *call_fault(drawn_call *call)
{
    if (current_kind == ORDER_DEPENDENT && !adopt_second_words(call))
        return "ranks hold different results";
    forgive_spent_input(call);
    if (!words_equal(&call->input.data, &call->input.expected))
        return "the input was changed";
    return words_equal(&call->output.data, &call->output.expected) ? NULL : "the result is wrong, or a gap was written";
}

void call_free(drawn_call *call)
{
    drawn_buffer *buffers[] = {&call->input, &call->output};
    for (int i = 0; i < COUNT_OF(buffers); i++) {
        words_free(&buffers[i]->data);
        words_free(&buffers[i]->expected);
        free(buffers[i]->counts);
        free(buffers[i]->displacements);
    }
    free((void *)call->shape.starts);
    if (call->arguments.op != MPI_SUM)
        MPI_Op_free(&call->arguments.op);
}
