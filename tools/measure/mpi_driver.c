/* The driver of every collective that MPI has. It knows them only by their descriptors. */
#include "measure/drivers.h"
#include "measure/test_data.h"
#include "runtime/arguments.h"
#include "runtime/context.h"
#include "runtime/request.h"

#include <limits.h>
#include <string.h>

/* An output is filled with this before each call, and so are the bytes after it, which must stay so. */
enum { UNWRITTEN = 0xa5, GUARD_BYTES = 64 };

/* The uneven blocks of one buffer, in elements. */
typedef struct {
    int *counts, *displacements;
    int64_t origin; /* the bytes before displacement 0: negative displacements double what an int can reach */
} block_list;

typedef struct {
    char *output;
    size_t output_bytes;
    block_list sent, received; /* if pairs know the lengths */
} rank_buffers;

typedef struct {
    driver base;
    call_shape call;
    test_data data;
    char *outputs;
    rank_buffers *ranks; /* of this process */
    block_list blocks;   /* if there is one length for each rank */
    int verified;        /* ranks, in the call under way */
} mpi_driver;

static rank_buffers *buffers_of(const mpi_driver *d, int rank) { return &d->ranks[rank - d->base.setup.first_rank]; }

static int64_t block_bytes(const mpi_driver *d, int64_t block)
{
    return (d->call.starts ? d->call.starts[block + 1] - d->call.starts[block] : d->call.count) * d->call.unit;
}

/* The blocks first, first + stride, ... laid end to end. */
static block_list block_list_new(const mpi_driver *d, int64_t first, int64_t stride)
{
    int ranks = d->call.ranks, size = trial_type(d->base.trial)->size;
    block_list list = {NEW_ARRAY(int, ranks), NEW_ARRAY(int, ranks), 0};
    int64_t total = 0;
    for (int i = 0; i < ranks; i++) {
        list.counts[i] = (int)(block_bytes(d, first + i * stride) / size);
        total += list.counts[i];
    }
    int64_t position = LESSER(0, INT_MAX - total);
    list.origin = -position * size;
    for (int i = 0; i < ranks; i++) {
        list.displacements[i] = (int)position;
        position += list.counts[i];
    }
    return list;
}

static void block_list_clear(block_list *list)
{
    free(list->counts);
    free(list->displacements);
}

/* A rank's own block, where there is one for each rank. */
static int64_t own_block_bytes(const mpi_driver *d, int rank) { return block_bytes(d, rank); }

/* Some MPI libraries use a buffer that MPI says they must ignore, so most programs pass them one block anyway. */
static bool gets_spare_buffers(const mpi_driver *d) { return kind_of_name(d->base.trial->algorithm) == MPI_LIBRARY; }

static size_t output_bytes_of(const mpi_driver *d, int rank)
{
    if (call_output_blocks(&d->call, rank) == 0)
        return gets_spare_buffers(d) && d->call.collective->has_operator ? own_block_bytes(d, rank) : 0;
    int64_t length = call_output_length(&d->call, rank), offset;
    if (call_input_lies_in_output(&d->call, rank, &offset))
        length = GREATER(length, offset + call_input_length(&d->call, rank));
    return length * d->call.unit;
}

static size_t room_for(size_t output_bytes)
{
    return divide_up((int64_t)output_bytes, GUARD_BYTES) * GUARD_BYTES + GUARD_BYTES;
}

static void allocate_outputs(mpi_driver *d)
{
    const driver_setup *setup = &d->base.setup;
    size_t total = 0;
    for (int i = 0; i < setup->rank_count; i++) {
        d->ranks[i].output_bytes = output_bytes_of(d, setup->first_rank + i);
        size_t room = room_for(d->ranks[i].output_bytes);
        total = setup->real_data ? total + room : GREATER(total, room);
    }
    char *next = d->outputs = setup->allocate(total);
    for (int i = 0; i < setup->rank_count; i++) {
        d->ranks[i].output = next;
        next += setup->real_data ? room_for(d->ranks[i].output_bytes) : 0;
    }
}

static void load(driver *base, int rank, int call_number)
{
    mpi_driver *d = (mpi_driver *)base;
    const rank_buffers *own = buffers_of(d, rank);
    size_t unused = call_output_blocks(&d->call, rank) == 0 ? own->output_bytes : 0;
    memset(own->output + unused, UNWRITTEN, own->output_bytes - unused + GUARD_BYTES);
    int64_t offset;
    if (call_input_lies_in_output(&d->call, rank, &offset))
        memcpy(own->output + offset * d->call.unit, test_data_input(&d->data, rank, call_number),
               call_input_length(&d->call, rank) * d->call.unit);
}

static user_buffer describe_buffer(const mpi_driver *d, int rank, const char *data, buffer_form form,
                                   const block_list *of_pairs)
{
    const collective *c = d->call.collective;
    const element_type *type = trial_type(d->base.trial);
    user_buffer described = {.data = data, .type = type->handle, .count = own_block_bytes(d, rank) / type->size};
    bool knows_counts = collective_is_uneven(c) && (c->counts != ROOT_KNOWS || rank == d->call.root);
    /* A reduction takes one list of counts for both buffers, and no displacements. */
    if (!knows_counts || !(form.block_per_rank || c->has_operator))
        return described;
    const block_list *blocks = c->counts == PAIRS_KNOW ? of_pairs : &d->blocks;
    described.counts = NUMBER_LIST(blocks->counts);
    if (!c->has_operator) {
        described.displacements = NUMBER_LIST(blocks->displacements);
        described.data = data + blocks->origin;
    }
    return described;
}

static call_arguments arguments_of(const mpi_driver *d, int rank, int call_number, const callee *target)
{
    const collective *c = d->call.collective;
    const rank_buffers *own = buffers_of(d, rank);
    call_arguments a = {
        .send = describe_buffer(d, rank, test_data_input(&d->data, rank, call_number), c->input, &own->sent),
        .receive = describe_buffer(d, rank, own->output, c->output, &own->received),
        .op = target->op,
        .root = d->call.root,
        .comm = target->comm};
    bool sends = call_input_blocks(&d->call, rank) > 0, receives = call_output_blocks(&d->call, rank) > 0;
    bool has_one_buffer = c->input.owners == ROOT_ONLY && c->output.owners == ALL_BUT_ROOT;
    if (has_one_buffer) {
        a.send = a.receive = sends ? a.send : a.receive;
        return a;
    }
    if (!sends && !gets_spare_buffers(d))
        a.send.data = NULL;
    if (!receives && own->output_bytes == 0)
        a.receive.data = NULL;
    if (call_is_in_place(&d->call, rank))
        (c->in_place == INPUT_IN_OUTPUT ? &a.send : &a.receive)->data = MPI_IN_PLACE;
    return a;
}

static int call(driver *base, int rank, int call_number, const callee *target)
{
    const mpi_driver *d = (mpi_driver *)base;
    call_arguments a = arguments_of(d, rank, call_number, target);
    if (target->context)
        return context_call(target->context, d->call.collective, base->trial->algorithm, &a);
    return d->call.collective->call_mpi(&a, target->stand_in);
}

static driver_buffers locate(const driver *base, int rank, int call_number)
{
    const mpi_driver *d = (const mpi_driver *)base;
    const rank_buffers *own = buffers_of(d, rank);
    int64_t offset;
    int64_t input = call_input_lies_in_output(&d->call, rank, &offset) ? 0 : call_input_length(&d->call, rank);
    return (driver_buffers){test_data_input(&d->data, rank, call_number), own->output, input * d->call.unit,
                            own->output_bytes};
}

static bool is_unwritten(const char *bytes, size_t length)
{
    return length == 0 || ((unsigned char)bytes[0] == UNWRITTEN && memcmp(bytes, bytes + 1, length - 1) == 0);
}

/* Names the first element that differs. */
static bool explain_difference(const mpi_driver *d, int rank, const holding *h, const char *actual,
                               const char *expected, reason *why)
{
    const element_type *type = trial_type(d->base.trial);
    int64_t element = 0;
    while (memcmp(actual + element * type->size, expected + element * type->size, type->size) == 0)
        element++;
    actual += element * type->size;
    element_text wanted = element_as_text(type, expected + element * type->size), got = element_as_text(type, actual);
    char block[32] = "";
    if (d->call.collective->output.block_per_rank)
        snprintf(block, sizeof block, " block of rank %d,", h->first_rank);
    return because(why, "rank %d,%s element %lld: expected %s, got %s", rank, block, (long long)element, wanted.text,
                   is_unwritten(actual, type->size) ? "nothing" : got.text);
}

static bool verify_holding(mpi_driver *d, int rank, int call_number, const holding *h, reason *why)
{
    const char *actual = buffers_of(d, rank)->output + h->in_output.start * d->call.unit;
    size_t bytes = span_length(h->in_output) * d->call.unit;
    if (bytes == 0)
        return true;
    if (h->ranks == 0 && !call_is_in_place(&d->call, rank))
        return is_unwritten(actual, bytes) ||
               because(why, "rank %d wrote to an output that it has no result for", rank);
    const char *expected =
        h->ranks == 0 ? test_data_input(&d->data, rank, call_number) : test_data_expected(&d->data, h, call_number);
    return memcmp(actual, expected, bytes) == 0 || explain_difference(d, rank, h, actual, expected, why);
}

static bool verify(driver *base, int rank, int call_number, reason *why)
{
    mpi_driver *d = (mpi_driver *)base;
    const rank_buffers *own = buffers_of(d, rank);
    bool is_last = ++d->verified % base->setup.rank_count == 0;
    for (holding h = {0}; call_next_holding(&d->call, rank, &h);)
        if (!verify_holding(d, rank, call_number, &h, why))
            return false;
    if (!is_unwritten(own->output + own->output_bytes, GUARD_BYTES))
        return because(why, "rank %d wrote past the end of its receive buffer", rank);
    return !is_last || test_data_is_intact(&d->data) || because(why, "a rank wrote to its send buffer");
}

static void free_driver(driver *base)
{
    mpi_driver *d = (mpi_driver *)base;
    for (int i = 0; i < base->setup.rank_count; i++) {
        block_list_clear(&d->ranks[i].sent);
        block_list_clear(&d->ranks[i].received);
    }
    block_list_clear(&d->blocks);
    test_data_clear(&d->data);
    base->setup.release(d->outputs);
    free(d->ranks);
    free(d);
}

driver *mpi_driver_new(const trial *t, const driver_setup *setup)
{
    static const driver_methods methods = {
        .load = load, .call = call, .verify = verify, .locate = locate, .free = free_driver};
    mpi_driver *d = NEW_ARRAY(mpi_driver, 1);
    d->base = (driver){&methods, t, *setup};
    d->call = trial_shape(t);
    d->data = test_data_new(t, &d->base.setup);
    d->ranks = NEW_ARRAY(rank_buffers, setup->rank_count);
    allocate_outputs(d);
    if (d->call.collective->counts == PAIRS_KNOW) {
        for (int rank = setup->first_rank; rank < setup->first_rank + setup->rank_count; rank++) {
            buffers_of(d, rank)->sent = block_list_new(d, (int64_t)rank * t->ranks, 1);
            buffers_of(d, rank)->received = block_list_new(d, rank, t->ranks);
        }
    } else if (collective_is_uneven(d->call.collective)) {
        d->blocks = block_list_new(d, 0, 1);
    }
    return &d->base;
}
