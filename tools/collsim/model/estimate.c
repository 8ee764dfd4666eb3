#include "model/estimate.h"

#include "estimate/replay.h"

#include <math.h>

/* SimGrid solves for the rates of all flows again at each instant at which one starts or ends. */
static const double SIMGRID_S_A_MESSAGE = 8e-6, SIMGRID_S_A_SOLVED_LINK = 4e-8;

static const network_path *rank_path(void *net, int from, int to) { return fabric_rank_path(net, from, to); }
static const network_path *host_path(void *net, int from, int to) { return fabric_host_path(net, from, to); }
static message_cost message(void *net, const network_path *path, double bytes)
{
    return fabric_message(net, path, bytes);
}
static double reduction_time(void *net, double bytes)
{
    return costs_of_reduction(((const fabric *)net)->costs, bytes);
}

static estimate play(fabric *net, const schedule *s, const double *head_starts, double limit)
{
    network_model model = {net,
                           rank_path,
                           host_path,
                           message,
                           reduction_time,
                           &net->link_bandwidth,
                           net->costs->detached_below,
                           net->reverse_load,
                           net->precision,
                           head_starts};
    replay_outcome outcome = replay_schedule(&model, s, limit);
    return (estimate){outcome.time, SIMGRID_S_A_MESSAGE * s->messages + SIMGRID_S_A_SOLVED_LINK * outcome.solved_links,
                      outcome.work};
}

estimate estimate_schedule(fabric *net, const schedule *s, double limit) { return play(net, s, NULL, limit); }

estimate estimate_with_arrivals(fabric *net, const schedule *s, const trial *t, double limit)
{
    int draws = trial_draws(t);
    g_autofree double *head_starts = g_new(double, t->ranks);
    estimate mean = {0};
    for (int draw = 0; draw < draws && isfinite(mean.time); draw++) {
        double last = trial_last_arrival(t, draw);
        for (int rank = 0; rank < t->ranks; rank++)
            head_starts[rank] = last - trial_arrival(t, draw, rank);
        estimate one = play(net, s, head_starts, draws * (limit - mean.time));
        mean = (estimate){mean.time + one.time / draws, fmax(mean.effort, one.effort), mean.work + one.work / draws};
    }
    return mean;
}
