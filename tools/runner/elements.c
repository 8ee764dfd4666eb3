#include "runner/elements.h"

#include <glib.h>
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

void elements_fill(void *data, int64_t count, const element_type *type, const reduction *op, int ranks, int64_t seed)
{
    int64_t largest_summand = (type->size == 8 ? (int64_t)1 << 40 : 1 << 24) / ranks;
    uint64_t state = seed;
    for (char *element = data; count-- > 0; element += type->size) {
        state = state * 6364136223846793005 + 1442695040888963407;
        uint64_t bits = state ^ state >> 32, draw = state >> 24;
        /* Only a few ranks in all double a product or change a bit, so that results stay exact and telling. */
        bool rare = draw % ranks < 4;
        uint64_t one_bit = rare ? (uint64_t)1 << (state >> 58) % (8 * type->size) : 0;
        operand_kind kind = op ? op->operands : ANY_BITS;
        if (kind == SUMMANDS)
            put_number(element, type, 1 + (int64_t)(draw % largest_summand));
        else if (kind == FACTORS)
            put_number(element, type, (state >> 63 ? -1 : 1) * (rare ? 2 : 1));
        else
            put_bits(element, type->size, kind == MOSTLY_ONES ? ~one_bit : kind == MOSTLY_ZEROS ? one_bit : bits);
    }
}

/* An element's halves are the a and b of x -> (a | 1)x + b. Composing such maps associates but does not commute. */
static void compose(const char *in, char *inout, int count, int size)
{
    int half = 4 * size;
    uint64_t low = ((uint64_t)1 << half) - 1;
    for (int i = 0; i < count; i++, in += size, inout += size) {
        uint64_t first = get_bits(in, size), then = get_bits(inout, size), scale = then >> half | 1;
        put_bits(inout, size, scale * (first >> half | 1) << half | ((scale * (first & low) + then) & low));
    }
}

void elements_reduce(const void *in, void *inout, int count, const element_type *type, const reduction *op)
{
    if (op->handle == MPI_OP_NULL)
        compose(in, inout, count, type->size);
    else
        MPI_Reduce_local(in, inout, count, type->handle, op->handle);
}

char *element_text(const element_type *type, const void *element)
{
    if (type->floating)
        return g_strdup_printf("%.17g", type->size == 8 ? *(const double *)element : *(const float *)element);
    uint64_t bits = get_bits(element, type->size);
    return g_strdup_printf("%" G_GINT64_FORMAT, type->size == 4 ? (int32_t)bits : (gint64)bits);
}
