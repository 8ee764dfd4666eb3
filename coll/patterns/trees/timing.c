#include "patterns/trees/timing.h"

#include <math.h>

/* Above 0, so that a tree grows even where messages are free. */
static const double LEAST_BUSY_S = 1e-12;

double message_time(const layout *where, int from, int to, double bytes)
{
    link_figures path = layout_path(where, from, to);
    const host_figures *figures = &where->figures;
    return figures->send_overhead + path.latency + bytes / path.bandwidth + figures->receive_overhead;
}

double message_gap(const tree_request *request)
{
    const layout *where = request->where;
    int far = where->order[where->nodes[where->host[request->root]].first == 0 ? where->ranks - 1 : 0];
    bool root_sends = request->chosen->collective->input.owners == ROOT_ONLY;
    double overhead = root_sends ? where->figures.send_overhead : where->figures.receive_overhead;
    double busy = fmax(overhead, request->bytes / layout_path(where, far, request->root).bandwidth);
    return fmax(busy, LEAST_BUSY_S) * choice_value(request->chosen, "gap", 100) / 100;
}
