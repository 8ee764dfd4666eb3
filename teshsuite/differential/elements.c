#include "elements.h"

#include <complex.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): their arguments are types and names */
#define SCALAR(name, type)                                 \
    static void set_##name(void *at, int value, int index) \
    {                                                      \
        (void)index;                                       \
        *(type *)at = (type)value;                         \
    }
#define LOCATED(name, type)                                \
    typedef struct {                                       \
        type value;                                        \
        int index;                                         \
    } name;                                                \
    static void set_##name(void *at, int value, int index) \
    {                                                      \
        ((name *)at)->value = (type)value;                 \
        ((name *)at)->index = index;                       \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

SCALAR(byte, unsigned char)
SCALAR(short, short)
SCALAR(int, int)
SCALAR(long, long)
SCALAR(float, float)
SCALAR(double, double)
SCALAR(complex, double complex)
LOCATED(double_int, double)
LOCATED(short_int, short)
LOCATED(long_int, long)
LOCATED(int_int, int)

static const element elements[] = {
    {"byte", MPI_BYTE, 1, set_byte, {MPI_BAND, MPI_BOR, MPI_BXOR}},
    {"short", MPI_SHORT, sizeof(short), set_short, {MPI_SUM, MPI_MIN, MPI_BXOR}},
    {"int", MPI_INT, sizeof(int), set_int, {MPI_SUM, MPI_MAX, MPI_PROD, MPI_LAND, MPI_LOR, MPI_BOR}},
    {"integer", MPI_INTEGER, sizeof(int), set_int, {MPI_SUM, MPI_MIN, MPI_BAND}},
    {"long", MPI_LONG, sizeof(long), set_long, {MPI_SUM, MPI_MAX, MPI_LXOR}},
    {"float", MPI_FLOAT, sizeof(float), set_float, {MPI_SUM, MPI_MIN}},
    {"double", MPI_DOUBLE, sizeof(double), set_double, {MPI_SUM, MPI_MAX, MPI_PROD}},
    {"complex", MPI_C_DOUBLE_COMPLEX, sizeof(double complex), set_complex, {MPI_SUM}},
    {"double_int", MPI_DOUBLE_INT, sizeof(double_int), set_double_int, {MPI_MAXLOC, MPI_MINLOC}},
    {"short_int", MPI_SHORT_INT, sizeof(short_int), set_short_int, {MPI_MAXLOC, MPI_MINLOC}},
    {"long_int", MPI_LONG_INT, sizeof(long_int), set_long_int, {MPI_MAXLOC, MPI_MINLOC}},
    {"2int", MPI_2INT, sizeof(int_int), set_int_int, {MPI_MAXLOC, MPI_MINLOC}},
};

const element word_element = {"words", MPI_UNSIGNED, sizeof(unsigned), set_int};

const element *draw_element(dice *d) { return &elements[roll(d, 0, COUNT_OF(elements) - 1)]; }

MPI_Op draw_operator(dice *d, const element *of)
{
    int count = 0;
    while (count < COUNT_OF(of->operators) && of->operators[count])
        count++;
    return of->operators[roll(d, 0, count - 1)];
}

/* A pair's words are the first and the last of its type. */
static void combine(const char *in, char *inout, int count, MPI_Datatype type, bool commutes)
{
    MPI_Aint lower_bound, extent, first, length;
    MPI_Type_get_extent(type, &lower_bound, &extent);
    MPI_Type_get_true_extent(type, &first, &length);
    MPI_Aint last = length / (MPI_Aint)sizeof(unsigned) - 1;
    for (MPI_Aint i = 0; i < count; i++) {
        const unsigned *x = (const unsigned *)(in + i * extent + first);
        unsigned *y = (unsigned *)(inout + i * extent + first);
        /* Either a sum, or the composition of the maps t -> a t + b. */
        y[last] = (commutes ? 1 : x[0]) * y[last] + x[last];
        y[0] = commutes ? x[0] + y[0] : x[0] * y[0];
    }
}

static void add(void *in, void *inout, int *count, MPI_Datatype *type) { combine(in, inout, *count, *type, true); }
static void compose(void *in, void *inout, int *count, MPI_Datatype *type) { combine(in, inout, *count, *type, false); }

MPI_Op make_operator(bool commutes)
{
    MPI_Op op;
    MPI_Op_create(commutes ? add : compose, commutes, &op);
    return op;
}
