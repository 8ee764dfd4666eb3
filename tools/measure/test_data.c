#include "measure/test_data.h"

#include <string.h>

enum {
    RANK_STRIDE = 67,    /* elements between two ranks' windows: a prime, so that blocks seldom fall on each other */
    CALL_POSITIONS = 64, /* after so many calls the windows move back; fewer than the stride, so no two coincide */
    CACHED_ELEMENTS = 4096
};

static uint64_t checksum_of(const char *bytes, size_t length)
{
    uint64_t sum = 0, weighted = 0;
    for (size_t i = 0; i < length / sizeof sum; i++) {
        sum += ((const uint64_t *)bytes)[i];
        weighted += sum;
    }
    return sum ^ weighted;
}

static int64_t longest_input_bytes(const trial *t)
{
    call_shape call = trial_shape(t);
    int64_t longest = 0;
    for (int rank = 0; rank < t->ranks; rank++)
        longest = GREATER(longest, call_input_length(&call, rank));
    return longest * call.unit;
}

test_data test_data_new(const trial *t, const driver_setup *setup)
{
    const element_type *type = trial_type(t);
    int64_t count = divide_up(longest_input_bytes(t), type->size) + (int64_t)t->ranks * RANK_STRIDE + CALL_POSITIONS;
    test_data data = {t, setup, .array_bytes = count * type->size, .reduced = NEW_ARRAY(char *, t->ranks + 1)};
    data.array = setup->allocate(data.array_bytes);
    if (setup->real_data) {
        const reduction *op = trial_collective(t)->has_operator ? trial_op(t) : NULL;
        elements_fill(data.array, count, type, op, t->ranks, t->seed);
        data.checksum = checksum_of(data.array, data.array_bytes);
    }
    return data;
}

static void forget_reductions(test_data *data)
{
    for (int ranks = 0; ranks <= data->trial->ranks; ranks++) {
        free(data->reduced[ranks]);
        data->reduced[ranks] = NULL;
    }
}

void test_data_clear(test_data *data)
{
    forget_reductions(data);
    free(data->reduced);
    data->setup->release(data->array);
}

bool test_data_is_intact(const test_data *data)
{
    return checksum_of(data->array, data->array_bytes) == data->checksum;
}

/* Without real data all buffers overlap, and a window that moved would come to start where the output does. */
static size_t call_shift(const test_data *data, int call_number)
{
    return (size_t)(data->setup->real_data ? call_number % CALL_POSITIONS : 0) * trial_type(data->trial)->size;
}

const char *test_data_input(const test_data *data, int rank, int call_number)
{
    return data->array + (size_t)rank * RANK_STRIDE * trial_type(data->trial)->size + call_shift(data, call_number);
}

/* A reduction reaches past its span by all that the windows can move, so that one serves every call. */
static int64_t reduced_count(const test_data *data) { return span_length(data->reduced_span) + CALL_POSITIONS; }

static const char *operand(const test_data *data, int contributor)
{
    return test_data_input(data, data->reduced_from + contributor, 0) +
           data->reduced_span.start * trial_type(data->trial)->size;
}

static char *copy_of_operand(const test_data *data, int contributor)
{
    size_t bytes = reduced_count(data) * trial_type(data->trial)->size;
    return memcpy(allocate_zeroed(bytes, 1), operand(data, contributor), bytes);
}

/* Piece by piece, so that the result and the overlapping inputs stay in the cache. */
static char *reduce_at_once(const test_data *data, int ranks)
{
    const element_type *type = trial_type(data->trial);
    char *result = copy_of_operand(data, ranks - 1);
    for (int64_t done = 0; done < reduced_count(data); done += CACHED_ELEMENTS) {
        int count = (int)LESSER(CACHED_ELEMENTS, reduced_count(data) - done);
        for (int i = ranks - 2; i >= 0; i--)
            elements_reduce(operand(data, i) + done * type->size, result + done * type->size, count, type,
                            trial_op(data->trial));
    }
    return result;
}

/* Each from the one before, so that all of a scan's prefixes cost what the longest does. */
static void reduce_prefixes(test_data *data, int ranks)
{
    int known = ranks;
    while (known > 1 && !data->reduced[known])
        known--;
    for (; known < ranks; known++) {
        const char *before = known == 1 ? operand(data, 0) : data->reduced[known];
        data->reduced[known + 1] = copy_of_operand(data, known);
        elements_reduce(before, data->reduced[known + 1], (int)reduced_count(data), trial_type(data->trial),
                        trial_op(data->trial));
    }
}

const char *test_data_expected(test_data *data, const holding *h, int call_number)
{
    if (h->ranks == 1)
        return test_data_input(data, h->first_rank, call_number) + h->in_input * trial_shape(data->trial).unit;
    span wanted = {h->in_input, h->in_input + span_length(h->in_output)};
    if (h->first_rank != data->reduced_from || memcmp(&wanted, &data->reduced_span, sizeof wanted) != 0)
        forget_reductions(data);
    data->reduced_from = h->first_rank;
    data->reduced_span = wanted;
    bool serves_other_ranks = data->setup->rank_count > 1 && h->ranks < data->trial->ranks;
    if (serves_other_ranks)
        reduce_prefixes(data, h->ranks);
    else if (!data->reduced[h->ranks])
        data->reduced[h->ranks] = reduce_at_once(data, h->ranks);
    return data->reduced[h->ranks] + call_shift(data, call_number);
}
