#include "draw.h"

#include "base/hash.h"
#include "elements.h"

#include <string.h>
#include <unistd.h>

/* Blocks are counted in pairs of elements, so that each of these type maps can describe them. */
typedef enum { PLAIN, CONTIGUOUS, SPREAD, PADDED, SWAPPED, AT_ADDRESS, TYPE_MAPS } type_map;
enum { MARGIN = 64, FILLER = 0xa5 };

typedef struct {
    dice shared, own;
    uint64_t seed;
    int rank, ranks, root, pairs;
    bool in_place, is_even;
    const element *element;
} drawing;

static int draw_pairs(dice *d, int ranks)
{
    /* The last passes the size from which a user's operator may be found to commute. */
    const int most[] = {0, 1, ranks, 3 * ranks, 100, 100, 1500, 1500, 6000, 50000};
    int kind = roll(d, 0, COUNT_OF(most) - 1);
    return roll(d, (most[kind] + 1) / 2, most[kind]);
}

/* The pairs that go from one rank to another. In place, two ranks have equally many for each other. */
static int pairs_between(const drawing *d, const collective *c, int from, int to)
{
    if (d->is_even)
        return d->pairs;
    int owner = c->input.block_per_rank ? to : from;
    int both = d->in_place ? LESSER(from, to) * MOST_RANKS + GREATER(from, to) : from * MOST_RANKS + to;
    return (d->pairs * (int)(scramble(d->seed + (c->counts == PAIRS_KNOW ? both : owner)) % 4) + 2) / 3;
}

static int elements_spanned(type_map map) { return map == SPREAD || map == PADDED ? 3 : 2; }

static MPI_Datatype make_type(type_map map, const element *of, const char *data)
{
    MPI_Datatype type, pair;
    MPI_Aint address;
    MPI_Get_address(data, &address);
    if (map == SPREAD)
        MPI_Type_vector(2, 1, 2, of->type, &type);
    else if (map == SWAPPED)
        MPI_Type_indexed(2, (int[]){1, 1}, (int[]){1, 0}, of->type, &type);
    else if (map == AT_ADDRESS)
        MPI_Type_create_hindexed(1, (int[]){2}, &address, of->type, &type);
    else
        MPI_Type_contiguous(2, of->type, &type);
    if (map == PADDED) {
        pair = type;
        MPI_Type_create_resized(pair, 0, 3 * (MPI_Aint)of->extent, &type);
        MPI_Type_free(&pair);
    }
    MPI_Type_commit(&type);
    return type;
}

/* Gives the pairs up to the end of the last block. */
static int arrange_blocks(drawing *d, drawn_side *side, int blocks, bool is_displaced)
{
    bool backwards = is_displaced && roll(&d->own, 0, 2) == 0, spaced = is_displaced && roll(&d->own, 0, 1);
    int end = 0;
    for (int i = 0; i < blocks; i++) {
        int block = backwards ? blocks - 1 - i : i;
        side->displacements[block] = end + (spaced ? block % 3 : 0);
        end = side->displacements[block] + side->counts[block];
    }
    return end;
}

static void fill(drawing *d, drawn_side *side, int elements)
{
    size_t page = sysconf(_SC_PAGESIZE), extent = d->element->extent;
    side->bytes = divide_up(elements * extent + 2 * (size_t)MARGIN, page) * page;
    if (!(side->memory = aligned_alloc(page, side->bytes)))
        abort();
    memset(side->memory, FILLER, side->bytes);
    for (int i = 0; i < elements; i++)
        d->element->set(side->memory + MARGIN + i * extent, roll(&d->own, 0, 7), d->rank);
}

static user_buffer draw_side(drawing *d, const collective *c, drawn_side *side, bool is_input, type_map map)
{
    /* In place, a reduction's output has room for its input. */
    bool has_many = (is_input || c->has_operator ? c->input : c->output).block_per_rank;
    bool is_listed = has_many && !d->is_even;
    int blocks = has_many ? d->ranks : 1;
    for (int block = 0; block < blocks; block++) {
        int peer = has_many ? block : d->root;
        side->counts[block] =
            is_input || c->has_operator ? pairs_between(d, c, d->rank, peer) : pairs_between(d, c, peer, d->rank);
    }
    fill(d, side, arrange_blocks(d, side, blocks, is_listed && !c->has_operator) * elements_spanned(map));
    for (int block = 0; block < blocks && map == PLAIN; block++) {
        side->counts[block] *= 2;
        side->displacements[block] *= 2;
    }
    char *data = side->memory + MARGIN;
    side->made_type = map == PLAIN ? MPI_DATATYPE_NULL : make_type(map, d->element, data);
    user_buffer user = {map == AT_ADDRESS ? MPI_BOTTOM : data, map == PLAIN ? d->element->type : side->made_type,
                        side->counts[0]};
    if (is_listed)
        user.counts = NUMBER_LIST(side->counts);
    if (is_listed && !c->has_operator)
        user.displacements = NUMBER_LIST(side->displacements);
    return user;
}

static void make_nonsense(const collective *c, user_buffer *side, const void *data)
{
    side->data = data;
    if (!c->has_operator)
        *side =
            (user_buffer){data, MPI_DATATYPE_NULL, -1, {NULL, side->counts.width}, {NULL, side->displacements.width}};
}

static void spoil_ignored_arguments(drawn_call *call, const drawing *d)
{
    const collective *c = call->collective;
    call_arguments *a = &call->arguments;
    call_shape shape = {c, d->ranks, .root = d->root, .in_place = d->in_place};
    if (c->output.owners == ALL_BUT_ROOT)
        a->send = a->receive;
    else if (call_is_in_place(&shape, d->rank))
        make_nonsense(c, c->in_place == INPUT_IN_OUTPUT ? &a->send : &a->receive, MPI_IN_PLACE);
    else if (call_input_blocks(&shape, d->rank) == 0)
        make_nonsense(c, &a->send, NULL);
    else if (call_output_blocks(&shape, d->rank) == 0)
        make_nonsense(c, &a->receive, NULL);
}

/* What lies past a reduce-scatter's result, and an exclusive scan's result on the first rank. */
static void leave_open(drawn_call *call, const drawing *d, type_map map)
{
    const collective *c = call->collective;
    bool has_result = c->origin_of(&(call_shape){c, d->ranks}, d->rank, 0).ranks > 0;
    size_t pairs = has_result ? pairs_between(d, c, d->rank, d->rank) : 0;
    if (c->has_operator && (d->in_place || !has_result)) {
        call->left_open[0] = MARGIN + pairs * elements_spanned(map) * d->element->extent;
        call->left_open[1] = call->output.bytes - MARGIN;
    }
}

void draw_call(drawn_call *call, const collective *which, MPI_Comm comm, uint64_t seed)
{
    drawing d = {.shared = {seed}, .seed = seed};
    MPI_Comm_rank(comm, &d.rank);
    MPI_Comm_size(comm, &d.ranks);
    d.own = (dice){hash_with(seed, d.rank)};
    d.root = roll(&d.shared, 0, d.ranks - 1);
    d.pairs = draw_pairs(&d.shared, d.ranks);
    d.in_place = which->in_place != NEVER_IN_PLACE && roll(&d.shared, 0, 2) == 0;
    d.is_even = !collective_is_uneven(which) || (which->has_operator && roll(&d.shared, 0, 1));
    *call = (drawn_call){which, {.root = d.root, .comm = comm}};
    call_arguments *a = &call->arguments;

    call->owns_op = which->has_operator && roll(&d.shared, 0, 2) == 0;
    d.element = call->owns_op ? &word_element : draw_element(&d.shared);
    a->op = call->owns_op ? make_operator(roll(&d.shared, 0, 1)) : draw_operator(&d.shared, d.element);
#ifdef MPICH_VERSION /* On UCX its own exchange in place truncates long runs of types like MPI_DOUBLE_INT. */
    if (d.in_place && which->input.block_per_rank && which->output.block_per_rank &&
        d.element->operators[0] == MPI_MAXLOC)
        d.pairs %= 100;
#endif
    type_map input_map = roll(&d.own, PLAIN, TYPE_MAPS - 1), output_map = roll(&d.own, PLAIN, TYPE_MAPS - 1);
    if (which->has_operator)
        input_map = output_map = call->owns_op ? roll(&d.own, CONTIGUOUS, PADDED) : PLAIN;

    a->send = draw_side(&d, which, &call->input, true, input_map);
    a->receive = draw_side(&d, which, &call->output, false, output_map);
    if (which->has_operator)
        a->receive.type = a->send.type;
    spoil_ignored_arguments(call, &d);
    leave_open(call, &d, output_map);
    snprintf(call->words, sizeof call->words, "%s of %d pairs of %s on %d ranks, root %d%s, type maps %d and %d",
             which->name, d.pairs, d.element->name, d.ranks, d.root, d.in_place ? ", in place" : "", input_map,
             output_map);
}

void drawn_call_free(drawn_call *call)
{
    drawn_side *sides[] = {&call->input, &call->output};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        free(sides[i]->memory);
        if (sides[i]->made_type != MPI_DATATYPE_NULL)
            MPI_Type_free(&sides[i]->made_type);
    }
    if (call->owns_op)
        MPI_Op_free(&call->arguments.op);
}
