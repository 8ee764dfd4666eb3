#include "runtime/operators.h"

#include "base/memory.h"

/* The most used come first. Libraries treat MPI_CHAR as an integer, although the standard does not. */
static const struct {
    MPI_Datatype handle;
    type_group group;
} types[] = {
    {MPI_DOUBLE, FLOATS},
    {MPI_INT, C_INTEGERS},
    {MPI_BYTE, BYTES},
    {MPI_FLOAT, FLOATS},
    {MPI_LONG, C_INTEGERS},
    {MPI_CHAR, C_INTEGERS},
    {MPI_DOUBLE_PRECISION, FLOATS},
    {MPI_INTEGER, FORTRAN_INTEGERS},
    {MPI_REAL, FLOATS},
    {MPI_LONG_LONG, C_INTEGERS},
    {MPI_UNSIGNED, C_INTEGERS},
    {MPI_UNSIGNED_LONG, C_INTEGERS},
    {MPI_UNSIGNED_LONG_LONG, C_INTEGERS},
    {MPI_SHORT, C_INTEGERS},
    {MPI_UNSIGNED_SHORT, C_INTEGERS},
    {MPI_SIGNED_CHAR, C_INTEGERS},
    {MPI_UNSIGNED_CHAR, C_INTEGERS},
    {MPI_INT8_T, C_INTEGERS},
    {MPI_INT16_T, C_INTEGERS},
    {MPI_INT32_T, C_INTEGERS},
    {MPI_INT64_T, C_INTEGERS},
    {MPI_UINT8_T, C_INTEGERS},
    {MPI_UINT16_T, C_INTEGERS},
    {MPI_UINT32_T, C_INTEGERS},
    {MPI_UINT64_T, C_INTEGERS},
    {MPI_AINT, FORTRAN_INTEGERS},
    {MPI_OFFSET, FORTRAN_INTEGERS},
    {MPI_COUNT, FORTRAN_INTEGERS},
    {MPI_INTEGER1, FORTRAN_INTEGERS},
    {MPI_INTEGER2, FORTRAN_INTEGERS},
    {MPI_INTEGER4, FORTRAN_INTEGERS},
    {MPI_INTEGER8, FORTRAN_INTEGERS},
    {MPI_LONG_DOUBLE, FLOATS},
    {MPI_REAL4, FLOATS},
    {MPI_REAL8, FLOATS},
    {MPI_LOGICAL, LOGICALS},
    {MPI_C_BOOL, LOGICALS},
    {MPI_CXX_BOOL, LOGICALS},
    {MPI_COMPLEX, COMPLEXES},
    {MPI_DOUBLE_COMPLEX, COMPLEXES},
    {MPI_COMPLEX8, COMPLEXES},
    {MPI_COMPLEX16, COMPLEXES},
    {MPI_C_FLOAT_COMPLEX, COMPLEXES},
    {MPI_C_COMPLEX, COMPLEXES},
    {MPI_C_DOUBLE_COMPLEX, COMPLEXES},
    {MPI_C_LONG_DOUBLE_COMPLEX, COMPLEXES},
    {MPI_CXX_FLOAT_COMPLEX, COMPLEXES},
    {MPI_CXX_DOUBLE_COMPLEX, COMPLEXES},
    {MPI_CXX_LONG_DOUBLE_COMPLEX, COMPLEXES},
    {MPI_DOUBLE_INT, PAIRS},
    {MPI_FLOAT_INT, PAIRS},
    {MPI_LONG_INT, PAIRS},
    {MPI_2INT, PAIRS},
    {MPI_SHORT_INT, PAIRS},
    {MPI_LONG_DOUBLE_INT, PAIRS},
    {MPI_2REAL, PAIRS},
    {MPI_2DOUBLE_PRECISION, PAIRS},
    {MPI_2INTEGER, PAIRS},
#ifdef MPI_REAL16
    {MPI_REAL16, FLOATS},
#endif
#ifdef MPI_COMPLEX32
    {MPI_COMPLEX32, COMPLEXES},
#endif
};

enum { INTEGERS = C_INTEGERS | FORTRAN_INTEGERS };

static const struct {
    MPI_Op handle;
    unsigned groups;
} operators[] = {{MPI_SUM, INTEGERS | FLOATS | COMPLEXES},
                 {MPI_MAX, INTEGERS | FLOATS},
                 {MPI_MIN, INTEGERS | FLOATS},
                 {MPI_PROD, INTEGERS | FLOATS | COMPLEXES},
                 {MPI_LAND, C_INTEGERS | LOGICALS},
                 {MPI_LOR, C_INTEGERS | LOGICALS},
                 {MPI_LXOR, C_INTEGERS | LOGICALS},
                 {MPI_BAND, INTEGERS | BYTES},
                 {MPI_BOR, INTEGERS | BYTES},
                 {MPI_BXOR, INTEGERS | BYTES},
                 {MPI_MAXLOC, PAIRS},
                 {MPI_MINLOC, PAIRS},
                 {MPI_REPLACE, 0},
                 {MPI_NO_OP, 0},
                 {MPI_OP_NULL, 0},
                 {0, 0}};

type_group type_group_of(MPI_Datatype handle)
{
    for (int i = 0; i < COUNT_OF(types); i++)
        if (types[i].handle == handle)
            return types[i].group;
    return NOT_LISTED;
}

bool operator_is_users(MPI_Op op)
{
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].handle == op)
            return false;
    return true;
}

bool operator_takes(MPI_Op op, type_group group, bool *commutative)
{
    *commutative = true;
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].handle == op)
            return operators[i].groups & group;
    int commutes = 0, status = MPI_Op_commutative(op, &commutes);
    *commutative = commutes;
    return status == MPI_SUCCESS;
}
