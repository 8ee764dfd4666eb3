#include "simgrid/routes.h"

#include "simgrid/bindings.h"

#include <simgrid/host.h>
#include <simgrid/link.h>

static void append_hop(const_sg_link_t link, void *hops)
{
    simgrid_hop hop = {sg_link_get_name(link), sg_link_get_latency(link), sg_link_get_bandwidth(link),
                       sg_link_is_shared(link)};
    g_array_append_val(hops, hop);
}

double simgrid_append_route(const char *from, const char *to, GArray *hops)
{
    return simgrid_visit_route(sg_host_by_name(from), sg_host_by_name(to), append_hop, hops);
}
