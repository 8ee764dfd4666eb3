#include "platform/read/machine.h"

#include "platform/read/cluster_levels.h"
#include "platform/read/profiles.h"
#include "platform/read/settings.h"
#include "support/problem.h"
#include "support/spelling.h"

static machine *machine_new(const char *path)
{
    machine *m = g_new0(machine, 1);
    m->path = g_strdup(path);
    m->xml_places = g_array_new(false, false, sizeof(file_line));
    m->zones = g_ptr_array_new_with_free_func(g_free);
    m->points = g_array_new(false, false, sizeof(netpoint));
    m->hosts = g_array_new(false, false, sizeof(int));
    m->point_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    m->plain_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    m->links = g_hash_table_new(g_str_hash, g_str_equal);
    m->routes = route_set_new();
    return m;
}

void machine_free(machine *m)
{
    if (!m)
        return;
    GHashTable *tables[] = {m->settings, m->point_numbers, m->plain_names, m->links, m->routes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_clear_pointer(&tables[i], g_hash_table_unref);
    g_array_unref(m->hosts);
    g_array_unref(m->points);
    g_array_unref(m->xml_places);
    g_ptr_array_unref(m->zones);
    document_free(m->doc);
    g_free(m->xml);
    g_free(m->path);
    g_free(m);
}

machine *machine_read(const char *path, findings *found)
{
    g_autoptr(machine) m = machine_new(path);
    m->doc = document_read(path, found);
    if (!m->doc || !schema_apply(m->doc, found))
        return NULL;
    m->settings = settings_read(m->doc, found);
    m->has_profiles = profiles_convert(m->doc, found);
    m->needs_trial = m->has_profiles;
    build_zones(m, found);
    build_routes(m, found);
    cluster_levels_check(m, found);
    if (found->error_count > 0)
        return NULL;
    find_declared_tree(m, found);
    m->xml = document_simgrid_text(m->doc, m->xml_places);
    return g_steal_pointer(&m);
}

const char *machine_path(const machine *m) { return m->path; }

const char *machine_xml(const machine *m) { return m->xml; }

void machine_supply_loopbacks(machine *m)
{
    g_autofree char *bandwidth = g_strconcat(machine_config(m, "network/loopback-bw"), "Bps", NULL);
    g_autofree char *latency = g_strconcat(machine_config(m, "network/loopback-lat"), "s", NULL);
    g_autoptr(GPtrArray) clusters = g_ptr_array_new();
    for (guint i = 0; i < m->zones->len; i++) {
        zone *z = m->zones->pdata[i];
        if (!z->is_cluster || element_find(z->source, "loopback_bw") || element_find(z->source, "loopback_lat"))
            continue;
        z->has_supplied_loopback = true;
        element_set(m->doc, z->source, "loopback_bw", bandwidth);
        element_set(m->doc, z->source, "loopback_lat", latency);
        g_ptr_array_add(clusters, z->source);
    }
    if (clusters->len == 0)
        return;
    g_free(m->xml);
    m->xml = document_simgrid_text(m->doc, g_array_set_size(m->xml_places, 0));
    for (guint i = 0; i < clusters->len; i++) {
        element_unset(clusters->pdata[i], "loopback_bw");
        element_unset(clusters->pdata[i], "loopback_lat");
    }
}

char *machine_upgraded_xml(const machine *m, const char *folder)
{
    g_autofree char *absolute = realpath(folder, NULL);
    return document_text(m->doc, absolute ? absolute : "/");
}

int machine_host_count(const machine *m) { return (int)m->hosts->len; }

const char *machine_host_name(const machine *m, int host) { return host_point(m, host)->name; }

int machine_find_host(const machine *m, const char *name)
{
    int index = find_point(m, name);
    return index < 0 ? -1 : point_at(m, index)->host;
}

int machine_require_host(const machine *m, const char *name, GError **error)
{
    int host = machine_find_host(m, name);
    if (host >= 0)
        return host;
    spelling guess = {.typed = name};
    for (int each = 0; each < MIN(machine_host_count(m), MOST_NAMES_TO_COMPARE); each++)
        spelling_offer(&guess, machine_host_name(m, each));
    g_autofree char *example = g_strdup_printf("its hosts have names like '%s'", machine_host_name(m, 0));
    g_autofree char *advice = spelling_advice(&guess, example);
    bad_input(error, "%s has no host '%s'; %s", m->path, name, advice);
    return -1;
}

const char *machine_config(const machine *m, const char *key) { return settings_value(m->settings, key); }
bool machine_sets(const machine *m, const char *key) { return g_hash_table_contains(m->settings, key); }

GStrv machine_simgrid_options(const machine *m)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    if (!machine_sets(m, "surf/precision"))
        g_strv_builder_add(options, "--cfg=surf/precision:1e-9");
    if (!machine_sets(m, "network/model"))
        g_strv_builder_add(options, "--cfg=network/model:SMPI");
    return g_strv_builder_end(options);
}
