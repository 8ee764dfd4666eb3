#include "model/estimate.h"

#include "estimate/play_schedule.h"
#include "simgrid/effort.h"

#include <math.h>

static estimate play(fabric *net, const schedule *s, const double *arrivals, double limit)
{
    play_outcome outcome = play_roughly(&net->model, s, arrivals, limit);
    return (estimate){outcome.time, simgrid_effort(s->messages, &outcome), outcome.work};
}

estimate estimate_schedule(fabric *net, const schedule *s, double limit) { return play(net, s, NULL, limit); }

estimate estimate_with_arrivals(fabric *net, const schedule *s, const trial *t, double limit)
{
    int draws = trial_draws(t);
    g_autofree double *arrivals = g_new(double, t->ranks);
    estimate mean = {0};
    for (int draw = 0; draw < draws && isfinite(mean.time); draw++) {
        double last = trial_last_arrival(t, draw);
        for (int rank = 0; rank < t->ranks; rank++)
            arrivals[rank] = trial_arrival(t, draw, rank);
        estimate one = play(net, s, arrivals, last + draws * (limit - mean.time));
        mean = (estimate){mean.time + (one.time - last) / draws, fmax(mean.effort, one.effort),
                          mean.work + one.work / draws};
    }
    return mean;
}
