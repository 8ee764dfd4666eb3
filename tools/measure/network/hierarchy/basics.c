#include "measure/network/hierarchy/basics.h"

#include "measure/random.h"

#include <math.h>
#include <string.h>

void sort_rising(double *values, int count) { qsort(values, count, sizeof *values, ascending_double); }

double quantile(double *values, int count, double share)
{
    sort_rising(values, count);
    return values[lround(share * (count - 1))];
}

/* A run that is too wide is cut at its widest gap, so that a slope of values does not melt into one. */
static void equalize_run(const double *sorted, double *equal, int count, double relative, double absolute)
{
    double middle = sorted[count / 2], allowed = fmax(relative * middle, absolute);
    if (middle - sorted[0] <= allowed && sorted[count - 1] - middle <= allowed) {
        for (int i = 0; i < count; i++)
            equal[i] = middle;
        return;
    }
    int cut = 1;
    double widest = 0;
    for (int i = 1; i < count; i++) {
        double gap = (sorted[i] - sorted[i - 1]) / fmax(relative * sorted[i], absolute);
        if (gap > widest) {
            widest = gap;
            cut = i;
        }
    }
    equalize_run(sorted, equal, cut, relative, absolute);
    equalize_run(sorted + cut, equal + cut, count - cut, relative, absolute);
}

void equalize(double *values, int count, double relative, double absolute)
{
    if (count < 2)
        return;
    AUTO_FREE double *sorted = allocate_zeroed(count, sizeof *sorted), *equal = allocate_zeroed(count, sizeof *equal);
    memcpy(sorted, values, count * sizeof *sorted);
    sort_rising(sorted, count);
    equalize_run(sorted, equal, count, relative, absolute);
    for (int i = 0; i < count; i++) {
        const double *found = bsearch(&values[i], sorted, count, sizeof *sorted, ascending_double);
        values[i] = equal[found - sorted];
    }
}

void shuffle(uint64_t *state, int *items, int count)
{
    for (int last = count - 1; last > 0; last--) {
        int other = random_below(state, last + 1), item = items[other];
        items[other] = items[last];
        items[last] = item;
    }
}
