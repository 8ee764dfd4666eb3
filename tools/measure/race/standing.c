#include "measure/race/standing.h"

#include <math.h>

enum { FEWEST_FOR_QUARTILES = 7 };
static const double LONE_SAMPLE_ERROR = 0.3;
/* Of a normal distribution: the deviation for each unit between its quartiles, and its median's error over its mean's.
 */
static const double DEVIATION_A_QUARTILE_RANGE = 0.741, MEDIAN_PENALTY = 1.25;
static const double CLOCK_RESOLUTION_S = 1e-9;

standing standing_of(const measurement *m)
{
    int count = m->samples.count;
    double *logs = NEW_ARRAY(double, count);
    for (int i = 0; i < count; i++)
        logs[i] = log(fmax(m->samples.at[i].time_s, CLOCK_RESOLUTION_S));
    qsort(logs, count, sizeof *logs, ascending_double);
    /* A few samples can lie close by luck, so their whole range counts. */
    double deviation = count < FEWEST_FOR_QUARTILES
                           ? logs[count - 1] - logs[0]
                           : DEVIATION_A_QUARTILE_RANGE * (logs[count - 1 - count / 4] - logs[count / 4]);
    free(logs);
    return (standing){fmax(measurement_time(m), CLOCK_RESOLUTION_S),
                      count == 1 ? LONE_SAMPLE_ERROR : MEDIAN_PENALTY * deviation / sqrt(count)};
}

bool is_clearly_faster(standing a, standing b, double errors)
{
    return log(b.time_s / a.time_s) > errors * hypot(a.error, b.error);
}
