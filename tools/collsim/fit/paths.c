#include "fit/paths.h"

#include "model/fabric.h"
#include "platform/check/query.h"
#include "platform/derive/costs.h"

#include <math.h>

/* A path with no link, as in a Vivaldi zone, has no limit. Logarithms need one. */
static const double HIGHEST_RATE = 1e18;

static int uses_of(const network_path *path, int link)
{
    int uses = 0;
    for (int i = 0; i < path->count; i++)
        uses += path->links[i] == link;
    return uses;
}

/* A flow also loads the way back with its acknowledgements, which may take the same links. */
static pair_path figures_of(const fabric *net, const network_path *way, const network_path *back)
{
    double shared_rate = HIGHEST_RATE;
    for (int link = 0; link < net->link_bandwidth.count; link++) {
        double load = uses_of(way, link) + net->reverse_load * uses_of(back, link);
        if (load > 0)
            shared_rate = fmin(shared_rate, net->link_bandwidth.at[link] / load);
    }
    return (pair_path){way->latency, fmin(way->bandwidth, shared_rate), shared_rate};
}

static void answer_paths(const machine *m, const void *data, GString *answer)
{
    const GArray *requests = data;
    g_autofree machine_costs *costs = machine_costs_new(m, MODEL_DEFAULT, 0);
    for (guint i = 0; i < requests->len; i++) {
        int *hosts = g_array_index(requests, path_request, i).hosts;
        reason why;
        layout *where = layout_new(NULL, (uint64_t[]){hosts[0], hosts[1]}, 2, &why);
        fabric *net = fabric_new(m, &(placement){2, hosts}, where, costs);
        const network_path *way = fabric_host_path(net, where->host[0], where->host[1]);
        pair_path path = figures_of(net, way, fabric_host_path(net, where->host[1], where->host[0]));
        g_string_append_len(answer, (const char *)&path, sizeof path);
        fabric_free(net);
        layout_free(where);
    }
}

bool find_paths(const machine *m, const GArray *requests, GError **error)
{
    g_autoptr(GString) answer = machine_query(m, answer_paths, requests, error);
    for (guint i = 0; answer && i < requests->len; i++)
        memcpy(g_array_index(requests, path_request, i).path, answer->str + i * sizeof(pair_path), sizeof(pair_path));
    return answer != NULL;
}
