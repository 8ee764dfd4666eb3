#include "cases.h"

#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INTEGER_SUM, FLOAT_SUM, MAXIMUM_AND_PLACE, USER_SUM, COMPOSITION, ORDER_DEPENDENT, OPERAND_KINDS };
enum { FOR_COUNT = -1, FOR_ROOT = -2, FOR_IN_PLACE = -3, FOR_MAP = -4, FOR_ROOT_MAP = -5, FOR_ORDER = -6 };

static uint32_t draw(int number, int rank, int index)
{
    uint64_t x = ((uint64_t)number << 42) + ((uint64_t)rank << 24) + (uint64_t)index;
    for (int round = 0; round < 3; round++)
        x = (x ^ x >> 29) * 0x9e3779b97f4a7c15 + 1;
    return x >> 32;
}

static pair pair_of(int number, int rank, int index)
{
    return (pair){draw(number, rank, 2 * index) | 1, draw(number, rank, 2 * index + 1)};
}

/* The last two pass the sizes at which MPI libraries stop sending eagerly. */
static int count_of(int number, int ranks)
{
    int extra = draw(number, 0, FOR_COUNT) % 500;
    int counts[COUNT_KINDS] = {0, 1, ranks - 1, ranks, 3 * ranks + 1, 600 + extra, 9000 + extra};
    return counts[number % COUNT_KINDS];
}

bool case_commutes(int number) { return number % OPERAND_KINDS != COMPOSITION; }

static pair combine(int kind, pair x, pair y)
{
    if (kind == COMPOSITION) /* of the maps t -> a t + b */
        return (pair){x.a * y.a, x.a * y.b + x.b};
    return (pair){x.a + y.a, kind == ORDER_DEPENDENT ? 3 * x.b + 5 * y.b : x.b + y.b};
}

/* An MPI operator gets no argument of its user's. */
static int current_kind;
static type_map current_map;

static void apply(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++)
        pair_set(current_map, inout, i,
                 combine(current_kind, pair_get(current_map, in, i), pair_get(current_map, inout, i)));
}

static bool same_on_all_ranks(const void *data, size_t bytes, MPI_Comm comm)
{
    void *first = memcpy(malloc(bytes + 1), data, bytes);
    MPI_Bcast(first, (int)bytes, MPI_BYTE, 0, comm);
    bool same = memcmp(first, data, bytes) == 0;
    free(first);
    return same;
}

/* ORDER_DEPENDENT claims to commute and does not, like a maximum of signed zeros: ranks must still agree. */
static bool adopt_agreed_words(test_case c, const words *result, words *expected)
{
    uint32_t *seconds = calloc(result->pairs + 1, sizeof *seconds);
    for (int i = 0; i < result->pairs; i++) {
        seconds[i] = pair_get(result->map, result->data, i).b;
        pair_set(result->map, expected->data, i, (pair){pair_get(result->map, expected->data, i).a, seconds[i]});
    }
    bool same = same_on_all_ranks(seconds, result->pairs * sizeof *seconds, c.comm);
    free(seconds);
    return same;
}

static case_result reduce_pairs(test_case c, int rank, int ranks, int count, bool in_place)
{
    int kind = current_kind = c.number % OPERAND_KINDS;
    int map = kind == INTEGER_SUM ? SINGLE_WORDS : 1 + (int)(draw(c.number, rank, FOR_MAP) % (MAP_COUNT - 1));
    words input = words_new(map, count), kept = words_new(map, count);
    words output = words_new(map, count), expected = words_new(map, count);
    current_map = input.map;
    for (int i = 0; i < count; i++) {
        pair total = pair_of(c.number, 0, i);
        for (int other = 1; other < ranks; other++)
            total = combine(kind, total, pair_of(c.number, other, i));
        pair_set(input.map, expected.data, i, total);
        pair_set(input.map, in_place ? output.data : input.data, i, pair_of(c.number, rank, i));
        pair_set(input.map, kept.data, i, pair_get(input.map, input.data, i));
    }
    MPI_Op op = MPI_SUM;
    if (kind != INTEGER_SUM)
        MPI_Op_create(apply, case_commutes(c.number), &op);
    case_result result = {
        c.by->allreduce(in_place ? MPI_IN_PLACE : input.data, output.data, count * input.items, input.type, op, c.comm),
        NULL};
    if (kind == ORDER_DEPENDENT && !adopt_agreed_words(c, &output, &expected))
        result.fault = "ranks hold different results";
    else if (!words_equal(&input, &kept))
        result.fault = "the input was changed";
    else if (!words_equal(&output, &expected))
        result.fault = "the result is wrong, or a gap was written";
    if (kind != INTEGER_SUM)
        MPI_Op_free(&op);
    words_free(&input), words_free(&kept), words_free(&output), words_free(&expected);
    return result;
}

static double float_of(int number, int rank, int index)
{
    pair bits = pair_of(number, rank, index);
    return (double)bits.a / (1 + bits.b % 1000003);
}

static case_result reduce_floats(test_case c, int rank, int ranks, int count, bool in_place)
{
    double *input = calloc(2 * count + 2, sizeof *input), *output = input + count + 1;
    for (int i = 0; i < count; i++)
        (in_place ? output : input)[i] = float_of(c.number, rank, i);
    case_result result = {c.by->allreduce(in_place ? MPI_IN_PLACE : input, output, count, MPI_DOUBLE, MPI_SUM, c.comm),
                          NULL};
    if (!same_on_all_ranks(output, count * sizeof *output, c.comm))
        result.fault = "sums differ between ranks in their last bits";
    for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int other = 0; other < ranks; other++)
            sum += float_of(c.number, other, i);
        if (!(fabs(output[i] - sum) <= 1e-13 * sum))
            result.fault = "a sum is wrong";
    }
    free(input);
    return result;
}

/* A predefined type with a gap. */
static case_result reduce_maxima(test_case c, int rank, int ranks, int count, bool in_place)
{
    struct maximum {
        double value;
        int rank;
    } *input = calloc(2 * count + 2, sizeof *input), *output = input + count + 1;
    for (int i = 0; i < count; i++)
        (in_place ? output : input)[i] = (struct maximum){draw(c.number, rank, i) % 5, rank};
    case_result result = {
        c.by->allreduce(in_place ? MPI_IN_PLACE : input, output, count, MPI_DOUBLE_INT, MPI_MAXLOC, c.comm), NULL};
    for (int i = 0; i < count; i++) {
        int best = 0;
        for (int other = 1; other < ranks; other++)
            best = draw(c.number, other, i) % 5 > draw(c.number, best, i) % 5 ? other : best;
        if (output[i].rank != best || output[i].value != draw(c.number, best, i) % 5)
            result.fault = "a maximum or its place is wrong";
    }
    free(input);
    return result;
}

case_result case_allreduce(test_case c)
{
    int rank, ranks, kind = c.number % OPERAND_KINDS;
    MPI_Comm_rank(c.comm, &rank);
    MPI_Comm_size(c.comm, &ranks);
    return (kind == FLOAT_SUM ? reduce_floats
            : kind == MAXIMUM_AND_PLACE
                ? reduce_maxima
                : reduce_pairs)(c, rank, ranks, count_of(c.number, ranks), draw(c.number, 0, FOR_IN_PLACE) % 2);
}

/* Uneven blocks may be empty, and lie in reverse order or with room between. Returns the pairs that they span. */
static int place_blocks(test_case c, int ranks, bool uneven, int *counts, int *starts)
{
    int most = count_of(c.number, ranks), end = 0, order = uneven ? (int)(draw(c.number, 0, FOR_ORDER) % 3) : 0;
    for (int i = 0; i < ranks; i++) {
        int rank = order == 1 ? ranks - 1 - i : i, share = draw(c.number, rank, FOR_COUNT) % 4;
        counts[rank] = uneven ? (most * share + 2) / 3 : most;
        starts[rank] = end + (order == 2 ? share : 0);
        end = starts[rank] + counts[rank];
    }
    return end;
}

/* Each rank has a type map of its own, and gives nonsense for the arguments that MPI ignores. */
static case_result gather_pairs(test_case c, bool uneven)
{
    int rank, ranks;
    MPI_Comm_rank(c.comm, &rank);
    MPI_Comm_size(c.comm, &ranks);
    int root = draw(c.number, 0, FOR_ROOT) % ranks, root_map = draw(c.number, 0, FOR_ROOT_MAP) % MAP_COUNT;
    bool is_root = rank == root, in_place = is_root && draw(c.number, 0, FOR_IN_PLACE) % 2;
    int *counts = calloc(2 * ranks, sizeof *counts), *starts = counts + ranks;
    int span = place_blocks(c, ranks, uneven, counts, starts), map = draw(c.number, rank, FOR_MAP) % MAP_COUNT;
    words mine = words_new(map, counts[rank]), kept = words_new(map, counts[rank]);
    words all = words_new(root_map, is_root ? span : 0), expected = words_new(root_map, all.pairs);
    for (int i = 0; i < mine.pairs; i++) {
        pair_set(mine.map, mine.data, i, pair_of(c.number, rank, i));
        pair_set(mine.map, kept.data, i, pair_of(c.number, rank, i));
        if (in_place)
            pair_set(all.map, all.data, starts[rank] + i, pair_of(c.number, rank, i));
    }
    for (int other = 0; other < ranks && is_root; other++) {
        for (int i = 0; i < counts[other]; i++)
            pair_set(all.map, expected.data, starts[other] + i, pair_of(c.number, other, i));
        counts[other] *= all.items;
        starts[other] *= all.items;
    }
    const void *send = in_place ? MPI_IN_PLACE : mine.data;
    void *receive = is_root ? all.data : NULL;
    int sent = in_place ? -1 : mine.pairs * mine.items;
    MPI_Datatype send_type = in_place ? MPI_DATATYPE_NULL : mine.type, type = is_root ? all.type : MPI_DATATYPE_NULL;
    case_result result = {
        uneven ? c.by->gatherv(send, sent, send_type, receive, is_root ? counts : NULL, is_root ? starts : NULL, type,
                               root, c.comm)
               : c.by->gather(send, sent, send_type, receive, is_root ? counts[0] : -1, type, root, c.comm),
        NULL};
    if (!words_equal(&mine, &kept))
        result.fault = "the input was changed";
    else if (!words_equal(&all, &expected))
        result.fault = "a block is wrong, or a gap was written";
    words_free(&mine), words_free(&kept), words_free(&all), words_free(&expected);
    free(counts);
    return result;
}

case_result case_gather(test_case c) { return gather_pairs(c, false); }
case_result case_gatherv(test_case c) { return gather_pairs(c, true); }
