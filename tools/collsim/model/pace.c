#include "model/pace.h"

#include "model/link_loads.h"

#include <math.h>

/* The busiest rank, the busiest link and the busiest host would set the pace alone only if all else overlapped with it
 * perfectly. This power of their times adds up to what pipelines reach: a fifth more where all three are equal. */
static const double OVERLAP = 6;

typedef struct {
    fabric *net;
    link_loads loads[LOCALITY_COUNT];
    double *busy; /* by rank */
    double longest_trip;
} usage;

static void add_message(usage *u, int from, int to, double bytes)
{
    const network_path *path = fabric_rank_path(u->net, from, to);
    message_cost cost = fabric_message(u->net, path, bytes);
    u->busy[from] += cost.send;
    u->busy[to] += cost.receive;
    u->longest_trip = fmax(u->longest_trip, cost.send + cost.latency + cost.volume / path->bandwidth + cost.receive);
    link_loads_add(&u->loads[path->where], path, cost.volume);
    if (path->where == BETWEEN_HOSTS)
        link_loads_add(&u->loads[BETWEEN_HOSTS], fabric_rank_path(u->net, to, from),
                       u->net->reverse_load * cost.volume);
}

double pace_of_schedule(fabric *net, const schedule *s, double under_way)
{
    usage u = {net, .busy = NEW_ARRAY(double, s->rank_count)};
    for (int rank = 0; rank < s->rank_count; rank++)
        for (int i = 0; i < s->ranks[rank].steps.count; i++) {
            const step *each = &s->ranks[rank].steps.at[i];
            double bytes = (double)(each->count * s->call.unit);
            if (each->kind == SEND)
                add_message(&u, rank, each->peer, bytes);
            else if (each->kind == REDUCE)
                u.busy[rank] += costs_of_reduction(net->costs, bytes);
        }
    double busiest = 0;
    for (int rank = 0; rank < s->rank_count; rank++)
        busiest = fmax(busiest, u.busy[rank]);
    free(u.busy);
    double sum = pow(busiest, OVERLAP);
    for (int where = 0; where < LOCALITY_COUNT; where++)
        sum += pow(link_loads_drain(u.loads[where], net), OVERLAP);
    return fmax(pow(sum, 1 / OVERLAP), u.longest_trip / under_way);
}
