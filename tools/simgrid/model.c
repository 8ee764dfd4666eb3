#include "simgrid/model.h"

#include <glib.h>
#include <simgrid/host.h>

enum { OVERHEAD_KINDS = 3 };
static const char *const overhead_keys[OVERHEAD_KINDS] = {"smpi/ois", "smpi/os", "smpi/or"};

static const machine_costs *installed;

void model_install(const machine_costs *costs)
{
    static const char SHARED_LOOPBACK[] = "COLL_LOOPBACK_IS_SHARED"; /* lifts a limit of libcoll in programs */
    installed = costs;
    if (costs->model == MODEL_STOCK)
        g_unsetenv(SHARED_LOOPBACK);
    else
        g_setenv(SHARED_LOOPBACK, "1", true);
}

const machine_costs *model_costs(void)
{
    static machine_costs untouched;
    untouched.model = MODEL_STOCK;
    return installed ? installed : &untouched;
}

static bool has_own_overheads(const_sg_host_t host)
{
    for (int kind = 0; kind < OVERHEAD_KINDS; kind++)
        if (sg_host_get_property_value(host, overhead_keys[kind]))
            return true;
    return false;
}

bool host_has_own_overheads(const char *host_name) { return has_own_overheads(sg_host_by_name(host_name)); }

static machine_costs *with_own_overheads(const_sg_host_t host)
{
    machine_costs *costs = g_memdup2(model_costs(), sizeof *costs);
    by_size *tables[OVERHEAD_KINDS] = {&costs->send, &costs->blocking_send, &costs->receive};
    for (int kind = 0; kind < OVERHEAD_KINDS; kind++) {
        const char *text = sg_host_get_property_value(host, overhead_keys[kind]);
        if (text)
            by_size_parse(text, tables[kind]);
    }
    return costs;
}

const machine_costs *model_costs_on(const_sg_host_t host)
{
    static GHashTable *by_properties; /* the hosts of a cluster share one copy */
    if (!has_own_overheads(host))
        return model_costs();
    if (!by_properties)
        by_properties = g_hash_table_new(g_str_hash, g_str_equal);

    g_autoptr(GString) properties = g_string_new(NULL);
    for (int kind = 0; kind < OVERHEAD_KINDS; kind++) {
        const char *text = sg_host_get_property_value(host, overhead_keys[kind]);
        g_string_append_printf(properties, "%s\n", text ? text : "none");
    }
    if (!g_hash_table_contains(by_properties, properties->str))
        g_hash_table_insert(by_properties, g_strdup(properties->str), with_own_overheads(host));
    return g_hash_table_lookup(by_properties, properties->str);
}
