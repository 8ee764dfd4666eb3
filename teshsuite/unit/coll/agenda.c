/* The agenda against a plain array of times. */
#include "estimate/agenda.h"
#include "machines.h"
#include "testing.h"

#include <math.h>

enum { ITEMS = 300, INSTANTS = 200 };

/* The item that is due first, and of those the least. */
static int earliest(const double *times)
{
    int best = 0;
    for (int item = 1; item < ITEMS; item++)
        best = times[item] < times[best] ? item : best;
    return best;
}

static void require_taken_in_order(agenda *a, double *times, double limit)
{
    number_list due = {0};
    agenda_take(a, limit, &due);
    for (int i = 0; i < due.count; i++) {
        require(due.at[i] == earliest(times) && times[due.at[i]] < limit, "item %d comes out of turn", due.at[i]);
        times[due.at[i]] = INFINITY;
    }
    require(times[earliest(times)] >= limit, "item %d is left", earliest(times));
    free(due.at);
}

static void items_come_by_time_and_number(void **state)
{
    (void)state;
    dice d = {11};
    for (int distinct_times = 2; distinct_times < 5000; distinct_times *= 5) {
        agenda a = {0};
        double times[ITEMS];
        for (int item = 0; item < ITEMS; item++)
            times[item] = INFINITY;
        for (int now = 0; now < INSTANTS; now++) {
            for (int puts = roll(&d, 0, 1) * roll(&d, 0, ITEMS); puts > 0; puts--) {
                int item = roll(&d, 0, ITEMS - 1);
                times[item] = now + 4.0 * roll(&d, 0, distinct_times) / distinct_times;
                agenda_put(&a, item, times[item]);
            }
            if (roll(&d, 0, 1))
                require(agenda_next_time(&a) == times[earliest(times)], "the next time is wrong at %d", now);
            require_taken_in_order(&a, times, now + 1);
        }
        agenda_free(&a);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(items_come_by_time_and_number)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
