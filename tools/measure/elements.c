#include "measure/elements.h"

#include "measure/random.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

const element_type element_types[] = {{"double", MPI_DOUBLE, 8, true}, {"float", MPI_FLOAT, 4, true},
                                      {"int", MPI_INT, 4, false},      {"long", MPI_LONG, sizeof(long), false},
                                      {"byte", MPI_BYTE, 1, false},    {0}};

const reduction reductions[] = {{"sum", MPI_SUM, SUMMANDS, true, false},
                                {"prod", MPI_PROD, FACTORS, true, false},
                                {"max", MPI_MAX, SUMMANDS, true, false},
                                {"min", MPI_MIN, SUMMANDS, true, false},
                                {"band", MPI_BAND, MOSTLY_ONES, true, true},
                                {"bor", MPI_BOR, MOSTLY_ZEROS, true, true},
                                {"bxor", MPI_BXOR, ANY_BITS, true, true},
                                {"noncommutative", MPI_OP_NULL, ANY_BITS, false, false},
                                {0}};

static void put_bits(void *element, int size, uint64_t bits)
{
    if (size == 8)
        *(uint64_t *)element = bits;
    else if (size == 4)
        *(uint32_t *)element = (uint32_t)bits;
    else
        *(uint8_t *)element = (uint8_t)bits;
}

static uint64_t get_bits(const void *element, int size)
{
    return size == 8 ? *(const uint64_t *)element : size == 4 ? *(const uint32_t *)element : *(const uint8_t *)element;
}

static void put_number(void *element, const element_type *type, int64_t number)
{
    if (!type->floating)
        put_bits(element, type->size, number);
    else if (type->size == 8)
        *(double *)element = (double)number;
    else
        *(float *)element = (float)number;
}

/* The low bits alternate, so that even a block of one byte changes when the data move on by one. */
static void fill_bytes(char *data, size_t length, uint64_t state)
{
    const uint64_t low_bits = 0x0101010101010101, alternating = 0x0001000100010001;
    for (size_t done = 0; done < length; done += sizeof state) {
        state = random_next(state);
        uint64_t word = (random_all_bits(state) & ~low_bits) | alternating;
        memmove(data + done, &word, length - done < sizeof word ? length - done : sizeof word);
    }
}

/* Any order of adding gives the same sum up to this. Elements of four bytes are held to a float's digits. */
static int64_t largest_exact_sum(const element_type *type)
{
    enum { BITS_OF_WIDE_SUMS = 40 };
    return (int64_t)1 << (type->size == 8 ? BITS_OF_WIDE_SUMS : FLT_MANT_DIG);
}

static void put_operand(void *element, const element_type *type, operand_kind kind, int ranks, uint64_t state)
{
    /* Only a few ranks in all double a product or change a bit, so that results stay exact and telling. */
    enum { RARE_RANKS = 4 };
    enum { BITS_OF_A_DRAW = 40, BITS_OF_A_PLACE = 6 }; /* a place is that of one of 64 bits */
    uint64_t draw = random_top_bits(state, BITS_OF_A_DRAW);
    uint64_t place = random_top_bits(state, BITS_OF_A_PLACE) % (CHAR_BIT * type->size);
    bool is_negative = random_top_bits(state, 1), rare = kind != SUMMANDS && draw % ranks < RARE_RANKS;
    uint64_t one_bit = rare ? (uint64_t)1 << place : 0;
    switch (kind) {
    case SUMMANDS:
        put_number(element, type, 1 + (int64_t)(draw % (largest_exact_sum(type) / ranks)));
        break;
    case FACTORS:
        put_number(element, type, (is_negative ? -1 : 1) * (rare ? 2 : 1));
        break;
    case MOSTLY_ONES:
        put_bits(element, type->size, ~one_bit);
        break;
    case MOSTLY_ZEROS:
        put_bits(element, type->size, one_bit);
        break;
    case ANY_BITS:
        put_bits(element, type->size, random_all_bits(state));
    }
}

void elements_fill(void *data, int64_t count, const element_type *type, const reduction *op, int ranks, int64_t seed)
{
    uint64_t state = seed;
    if (!op) {
        fill_bytes(data, count * type->size, state);
        return;
    }
    for (char *element = data; count-- > 0; element += type->size) {
        state = random_next(state);
        put_operand(element, type, op->operands, ranks, state);
    }
}

/* An element's halves are the a and b of x -> (a | 1)x + b. Composing such maps associates but does not commute. */
static void compose(const char *in, char *inout, int count, int size)
{
    int half = CHAR_BIT * size / 2;
    uint64_t low_half = ((uint64_t)1 << half) - 1;
    for (int i = 0; i < count; i++, in += size, inout += size) {
        uint64_t first = get_bits(in, size), then = get_bits(inout, size);
        uint64_t first_a = (first >> half) | 1, then_a = (then >> half) | 1;
        uint64_t a = then_a * first_a, b = then_a * (first & low_half) + (then & low_half);
        put_bits(inout, size, (a << half) | (b & low_half));
    }
}

#define COMBINE(element, formula)                \
    for (int i = 0; i < count; i++) {            \
        element a = ((const element *)in)[i];    \
        element b = ((const element *)inout)[i]; \
        ((element *)inout)[i] = formula;         \
    }

/* Sums and products of integers are unsigned, so that they may wrap. */
#define DEFINE_ARITHMETIC(function, element, wrapping_element)              \
    static void function(const void *in, void *inout, int count, MPI_Op op) \
    {                                                                       \
        if (op == MPI_SUM)                                                  \
            COMBINE(wrapping_element, a + b)                                \
        else if (op == MPI_PROD)                                            \
            COMBINE(wrapping_element, (a) * (b))                            \
        else if (op == MPI_MAX)                                             \
            COMBINE(element, a > b ? a : b)                                 \
        else                                                                \
            COMBINE(element, a < b ? a : b)                                 \
    }

DEFINE_ARITHMETIC(reduce_doubles, double, double)
DEFINE_ARITHMETIC(reduce_floats, float, float)
DEFINE_ARITHMETIC(reduce_longs, int64_t, uint64_t)
DEFINE_ARITHMETIC(reduce_ints, int32_t, uint32_t)

static void reduce_bits(const unsigned char *in, unsigned char *inout, size_t bytes, MPI_Op op)
{
    for (size_t i = 0; i < bytes; i++)
        inout[i] = op == MPI_BAND ? in[i] & inout[i] : op == MPI_BOR ? in[i] | inout[i] : in[i] ^ inout[i];
}

void elements_reduce(const void *in, void *inout, int count, const element_type *type, const reduction *op)
{
    if (op->handle == MPI_OP_NULL)
        compose(in, inout, count, type->size);
    else if (op->needs_integers)
        reduce_bits(in, inout, (size_t)count * type->size, op->handle);
    else if (type->floating)
        (type->size == 8 ? reduce_doubles : reduce_floats)(in, inout, count, op->handle);
    else
        (type->size == 8 ? reduce_longs : reduce_ints)(in, inout, count, op->handle);
}

element_text element_as_text(const element_type *type, const void *element)
{
    element_text written;
    int64_t bits = (int64_t)get_bits(element, type->size);
    if (type->floating)
        snprintf(written.text, sizeof written.text, "%.17g",
                 type->size == 8 ? *(const double *)element : *(const float *)element);
    else
        snprintf(written.text, sizeof written.text, "%" PRId64, type->size == 4 ? (int32_t)bits : bits);
    return written;
}
