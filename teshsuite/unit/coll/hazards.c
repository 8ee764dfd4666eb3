/* The builder and the prover share the hazard tracker, so it is checked here against the plain definition. */
#include "schedule/hazards.h"
#include "machines.h"
#include "testing.h"

enum { STEPS = 40, UNITS = 24 };

static void steps_are_ordered_exactly_when_they_conflict(void **state)
{
    (void)state;
    dice d = {4};
    for (int trial = 0; trial < 200; trial++) {
        hazards h = {0};
        span touched[STEPS];
        bool writes[STEPS];
        uint64_t follows[STEPS] = {0}; /* directly or not */
        for (int i = 0; i < STEPS; i++) {
            touched[i].start = roll(&d, 0, UNITS - 1);
            touched[i].end = touched[i].start + roll(&d, 1, 6);
            writes[i] = roll(&d, 0, 1);
            step_list earlier = {0};
            (writes[i] ? hazards_write : hazards_read)(&h, touched[i], i, &earlier);
            uint64_t conflicts = 0;
            for (int j = 0; j < i; j++)
                conflicts |=
                    (uint64_t)((writes[i] || writes[j]) && span_length(span_overlap(touched[i], touched[j])) > 0) << j;
            for (int j = 0; j < earlier.count; j++) {
                assert_true(conflicts >> earlier.at[j] & 1);
                follows[i] |= follows[earlier.at[j]] | (uint64_t)1 << earlier.at[j];
            }
            assert_int_equal(conflicts & ~follows[i], 0);
            free(earlier.at);
        }
        hazards_free(&h);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(steps_are_ordered_exactly_when_they_conflict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
