#include "placement/rank_layout.h"

#include "platform/derive/topology.h"
#include "support/problem.h"

layout *placement_layout(const machine *m, const machine_costs *costs, const placement *p, GError **error)
{
    g_autofree int *ranks_on_host = placement_count_ranks(p, m);
    g_autofree char *text = machine_topology(m, costs, ranks_on_host, error);
    if (!text)
        return NULL;
    g_autofree uint64_t *hosts = g_new(uint64_t, p->ranks);
    for (int rank = 0; rank < p->ranks; rank++)
        hosts[rank] = text_key(machine_host_name(m, p->host_of_rank[rank]));
    reason why;
    topology *tree = topology_from_text(text, &why);
    layout *where = tree ? layout_new(tree, hosts, p->ranks, &why) : NULL;
    topology_free(tree);
    if (where)
        where->one_local_receive = costs->model == MODEL_STOCK;
    else
        failure(error, "%s: %s", machine_path(m), why.text);
    return where;
}
