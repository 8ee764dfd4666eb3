#include "workload/sizes.h"

#include "support/dice.h"
#include "support/units.h"

double sizes_requested_deviation(const workload *load, int ranks, int64_t mean)
{
    switch (load->law) {
    case NORMAL:
        return load->spread * (load->relative ? (double)mean : 1);
    case LOGNORMAL:
        return (double)mean * sqrt(expm1(load->spread * load->spread));
    case SPIKE:
        return (double)(mean - load->shared) * sqrt(ranks / load->spread - 1);
    default:
        return 0;
    }
}

int64_t *sizes_draw(const workload *load, int ranks, int64_t mean, int64_t seed)
{
    if (load->law == LISTED)
        return g_memdup2(load->listed, ranks * sizeof(int64_t));
    int64_t *sizes = g_new(int64_t, ranks), grain = MAX(load->grain, 1);
    g_autoptr(GRand) dice = dice_new(seed);
    for (int rank = 0, spikes = 0; rank < ranks; rank++) {
        double size = (double)mean;
        if (load->law == NORMAL)
            size += sizes_requested_deviation(load, ranks, mean) * dice_normal(dice);
        if (load->law == LOGNORMAL)
            size *= exp(load->spread * (dice_normal(dice) - load->spread / 2));
        if (load->law == SPIKE) {
            bool picked = g_rand_double(dice) * (ranks - rank) < load->spread - spikes;
            spikes += picked;
            size = (double)load->shared + picked * (double)(mean - load->shared) * ranks / load->spread;
        }
        double bounded = CLAMP(size, 0, (double)MOST_RANK_BYTES); /* so that no total overflows */
        sizes[rank] = MAX(grain * llround(bounded / (double)grain), load->shared);
    }
    return sizes;
}

size_summary sizes_summary(const workload *load, int ranks, int64_t mean, int64_t seed)
{
    int64_t *sizes = sizes_draw(load, ranks, mean, seed);
    size_summary summary = {0};
    for (int rank = 0; rank < ranks; rank++) {
        summary.total += sizes[rank];
        summary.largest = MAX(summary.largest, sizes[rank]);
    }
    summary.mean = (double)summary.total / ranks;
    double squares = 0;
    for (int rank = 0; rank < ranks; rank++)
        squares += pow((double)sizes[rank] - summary.mean, 2);
    g_free(sizes);
    summary.deviation = sqrt(squares / ranks);
    return summary;
}
