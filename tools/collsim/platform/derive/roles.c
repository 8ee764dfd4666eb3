#include "platform/derive/roles.h"

#include "platform/derive/network.h"

GPtrArray *machine_roles_above(const machine *m, int host, GError **error)
{
    g_autoptr(network) net = network_new(m, error);
    if (!net)
        return NULL;
    GPtrArray *roles = g_ptr_array_new();
    for (int node = node_at(net, host)->parent; node >= 0; node = node_at(net, node)->parent)
        g_ptr_array_add(roles, (char *)node_at(net, node)->role);
    return roles;
}
