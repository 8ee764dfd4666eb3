#include "measure/draws.h"

#include <math.h>

sample sample_of_returns(const trial *t, int draw, const double *finish_s)
{
    double last_return_s = 0, total_s = 0;
    for (int rank = 0; rank < t->ranks; rank++) {
        last_return_s = fmax(last_return_s, finish_s[rank]);
        total_s += finish_s[rank] - trial_arrival(t, draw, rank);
    }
    /* A rank that has nothing to wait for may, after rounding, return a trifle before it entered. */
    double time_s = fmax(0, last_return_s - trial_last_arrival(t, draw));
    return (sample){time_s, fmax(0, total_s / t->ranks), time_s};
}

void tally_add(draw_tally *tally, sample call, measurement *m)
{
    int draws = trial_draws(tally->trial);
    sample *sum = &tally->sum;
    *sum = (sample){sum->time_s + call.time_s, sum->mean_s + call.mean_s, fmax(sum->worst_s, call.time_s)};
    if (++tally->next < draws)
        return;
    APPEND(m->samples) = (sample){sum->time_s / draws, sum->mean_s / draws, sum->worst_s};
    *tally = (draw_tally){tally->trial};
}

double tally_allowance(const draw_tally *tally, const double *bounds_s)
{
    int draws = trial_draws(tally->trial);
    double left_s = draws * tally->trial->cutoff_s - tally->sum.time_s;
    for (int draw = tally->next + 1; draw < draws; draw++)
        left_s -= bounds_s[draw];
    return fmax(0, left_s);
}
