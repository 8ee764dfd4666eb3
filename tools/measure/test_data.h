/* Every rank's input for every call, and the reductions that they should come to.
 *
 * The inputs are overlapping windows on one seeded array. So they take the memory of one rank and not of all, and a
 * rank knows every other's input without a message. From call to call the windows move on by one element. */
#ifndef COLLSIM_MEASURE_TEST_DATA_H
#define COLLSIM_MEASURE_TEST_DATA_H

#include "measure/driver.h"

typedef struct {
    const trial *trial;
    const driver_setup *setup;
    char *array;
    size_t array_bytes;
    uint64_t checksum;

    /* The reductions of one span of consecutive ranks' inputs, by the number of ranks. NULL until they are asked for.
     */
    char **reduced;
    int reduced_from;
    span reduced_span; /* in elements */
} test_data;

/* Both pointers outlive it. */
test_data test_data_new(const trial *t, const driver_setup *setup);
void test_data_clear(test_data *data);

const char *test_data_input(const test_data *data, int rank, int call_number);

/* What a holding with at least one contributor must be. It lasts until the next call of this function. */
const char *test_data_expected(test_data *data, const holding *h, int call_number);

/* False if something has written to the inputs. */
bool test_data_is_intact(const test_data *data);

#endif
