/* The others may have done all else before the last rank comes. What is left is to spread that rank's data, which is no
 * easier than a broadcast of the least that all need of it, nor than one transfer of the most that any needs. */
#include "model/floor_arrival.h"

#include "model/floor.h"
#include "patterns/origins.h"

#include <math.h>

/* The two simpler problems. They need no algorithms, since only their floors are asked for. */
static const collective to_the_root = {
    .has_root = true, .counts = ROOT_KNOWS, .output = {ROOT_ONLY, true}, .origin_of = from_each_rank};
static const collective from_the_root_to_all = {.has_root = true,
                                                .counts = EVEN_BLOCKS,
                                                .input = {ROOT_ONLY},
                                                .output = {ALL_BUT_ROOT},
                                                .origin_of = from_the_root};

static int64_t units_needed(const call_shape *call, int receiver, int contributor)
{
    int64_t units = 0;
    for (holding h = {0}; call_next_holding(call, receiver, &h);)
        if (contributor >= h.first_rank && contributor < h.first_rank + h.ranks)
            units += span_length(h.in_output);
    return units;
}

/* Those who need a block of each rank would take time in the square of the ranks. */
static bool may_ask_every_rank(const call_shape *call)
{
    enum { MOST_RANKS_WITH_ROWS = 2048 };
    const collective *which = call->collective;
    return call->ranks <= MOST_RANKS_WITH_ROWS || which->has_root || !which->output.block_per_rank;
}

static double floor_of_transfer(fabric *net, const call_shape *call, int from, int to, int64_t units)
{
    g_autofree int64_t *starts = g_new0(int64_t, call->ranks + 1);
    for (int rank = from; rank < call->ranks; rank++)
        starts[rank + 1] = units;
    call_shape transfer = {&to_the_root, call->ranks, 1, call->unit, to, .starts = starts};
    return floor_of_call(net, &transfer);
}

static double floor_of_late_rank(fabric *net, const call_shape *call, int late)
{
    int64_t least = INT64_MAX, most = 0;
    int neediest = late;
    for (int rank = 0; rank < call->ranks; rank++) {
        if (rank == late)
            continue;
        int64_t units = units_needed(call, rank, late);
        least = MIN(least, units);
        neediest = units >= most ? rank : neediest;
        most = MAX(most, units);
    }
    if (most == 0)
        return 0;
    call_shape broadcast = {&from_the_root_to_all, call->ranks, least, call->unit, late};
    return fmax(least > 0 ? floor_of_call(net, &broadcast) : 0,
                least < most ? floor_of_transfer(net, call, late, neediest, most) : 0);
}

double floor_with_arrivals(fabric *net, const call_shape *call, const trial *t, double together_s)
{
    double sum = 0;
    for (int draw = 0; draw < trial_draws(t); draw++) {
        double last = trial_last_arrival(t, draw);
        int late = 0;
        while (trial_arrival(t, draw, late) < last)
            late++;
        sum += fmax(together_s - last, may_ask_every_rank(call) ? floor_of_late_rank(net, call, late) : 0);
    }
    return sum / trial_draws(t);
}
