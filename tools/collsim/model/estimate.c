#include "model/estimate.h"

#include "estimate/replay.h"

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

estimate estimate_schedule(fabric *net, const schedule *s, double limit)
{
    network_model model = {net,
                           rank_path,
                           host_path,
                           message,
                           reduction_time,
                           &net->link_bandwidth,
                           net->costs->detached_below,
                           net->reverse_load,
                           net->precision};
    replay_outcome outcome = replay_schedule(&model, s, limit);
    return (estimate){outcome.time, SIMGRID_S_A_MESSAGE * s->messages + SIMGRID_S_A_SOLVED_LINK * outcome.solved_links,
                      outcome.work};
}
