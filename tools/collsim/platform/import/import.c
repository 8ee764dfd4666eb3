#include "platform/import/import.h"

#include "platform/import/fold.h"
#include "platform/import/ib_names.h"
#include "platform/import/ib_wiring.h"
#include "platform/import/remarks.h"
#include "platform/import/slurm_wiring.h"
#include "support/english.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"

enum { LARGEST_FILE = 256 << 20 };

static bool add_file(const char *path, slurm_conf *conf, ib_subnet *subnet, GError **error)
{
    g_autofree char *text = text_read_lines(path, LARGEST_FILE, error);
    if (!text)
        return false;
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        g_autofree char *line = text_plain(lines[i]);
        if (slurm_conf_recognises(line))
            return slurm_conf_add(conf, path, text, error);
        if (ib_subnet_recognises(line))
            return ib_subnet_add(subnet, path, lines, error);
        if (g_str_has_prefix(line, "- topology:"))
            return bad_input(error, "%s is a topology.yaml; import what `scontrol show topology` prints instead", path);
    }
    return bad_input(error,
                     "%s is neither a topology.conf (no line starts with SwitchName or BlockName) nor the output of "
                     "`ibnetdiscover` or `ibnetdiscover -p`",
                     path);
}

static wiring *read_wiring(char *const *paths, double rate, GPtrArray *remarks, GError **error)
{
    g_autoptr(slurm_conf) conf = slurm_conf_new();
    g_autoptr(ib_subnet) subnet = ib_subnet_new();
    for (char *const *path = paths; *path; path++)
        if (!add_file(*path, conf, subnet, error))
            return NULL;
    if (subnet->nodes->len == 0)
        return slurm_wiring(conf, rate, remarks, error);
    if (conf->switches->len == 0 && conf->blocks->len == 0)
        return ib_wiring(subnet, NULL, rate, remarks, error);
    g_autoptr(GPtrArray) moot = g_ptr_array_new_with_free_func(g_free); /* the links are known after all */
    g_autoptr(wiring) wanted = slurm_wiring(conf, rate, moot, error);
    return wanted ? ib_wiring(subnet, wanted, rate, remarks, error) : NULL;
}

static bool check_size(const wiring *w, const char *path, GError **error)
{
    if (names_count(&w->hosts) == 0)
        return bad_input(error, "%s has no host on any switch; is it complete?", path);
    if (names_count(&w->hosts) > MOST_IMPORTED_HOSTS || wiring_switch_count(w) > MOST_SWITCHES)
        return bad_input(error, "%s passes the limit of %d hosts or %d switches", path, MOST_IMPORTED_HOSTS,
                         MOST_SWITCHES);
    return true;
}

static void remark_on_uplinks(const wiring *w, const platform_options *options, const hardware *parts,
                              GPtrArray *remarks)
{
    if (w->lists_every_cable) {
        if (options->taper || options->backbone_bandwidth)
            remark(remarks, "--taper and --backbone-bandwidth have no effect, since ibnetdiscover lists every link");
    } else if (options->backbone_bandwidth) {
        g_autofree char *rate = format_bandwidth(parts->backbone_bandwidth.value);
        remark(remarks, "assumed: each switch's uplink carries %s (--backbone-bandwidth)", rate);
    } else {
        remark(remarks, "assumed: a taper of %d:1 at each level (--taper), since topology.conf does not count cables",
               parts->taper);
    }
}

static void remark_on_hardware(const hardware *parts, GPtrArray *remarks)
{
    g_autofree char *latency = format_duration(parts->latency.value);
    g_autofree char *backbone_latency = format_duration(parts->backbone_latency.value);
    g_autofree char *overhead = format_duration(parts->overhead.value);
    remark(remarks,
           "assumed: %s to a switch (--latency), %s between two (--backbone-latency), %s a message (--overhead)",
           latency, backbone_latency, overhead);
    g_autofree char *speed = quantity_readable_text(&parts->speed);
    g_autofree char *loopback_rate = format_bandwidth(parts->loopback_bandwidth.value);
    g_autofree char *loopback_latency = format_duration(parts->loopback_latency.value);
    remark(remarks,
           "assumed: %d cores (--cores) of %s (--speed) in a host, with %s (--loopback-bandwidth) and %s "
           "(--loopback-latency) between them",
           parts->cores, speed, loopback_rate, loopback_latency);
}

/* A name is only a hint, so these hosts stay in the platform. Where most names match, it is no hint at all. */
static GPtrArray *without_servers(const GPtrArray *hosts, GPtrArray *remarks)
{
    g_autoptr(GPtrArray) servers = g_ptr_array_new();
    GPtrArray *others = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < hosts->len; i++)
        if (is_service_host(hosts->pdata[i]))
            g_ptr_array_add(servers, hosts->pdata[i]);
    bool is_hint = 2 * servers->len < hosts->len;
    for (guint i = 0; i < hosts->len; i++)
        if (!is_hint || !is_service_host(hosts->pdata[i]))
            g_ptr_array_add(others, g_strdup(hosts->pdata[i]));
    if (is_hint)
        remark_on_names(
            remarks, "left out of --hostfile, but in the platform: hosts named like storage or service nodes", servers);
    return others;
}

imported_platform *platform_import(char *const *paths, const platform_options *options, GError **error)
{
    hardware parts;
    if (!platform_options_hardware(options, &parts, error))
        return NULL;
    if (options->taper && options->backbone_bandwidth) {
        bad_input(error, "--taper and --backbone-bandwidth both set the uplinks; give one of them");
        return NULL;
    }
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(wiring) w = read_wiring(paths, parts.bandwidth.value, remarks, error);
    if (!w || !check_size(w, paths[0], error))
        return NULL;

    g_autoptr(GPtrArray) hosts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(switch_tree) tree = wiring_fold(w, &parts, hosts, remarks);
    imported_platform *imported = g_new(imported_platform, 1);
    imported->compute_hosts = without_servers(hosts, remarks);
    remark_on_uplinks(w, options, &parts, remarks);
    remark_on_hardware(&parts, remarks);
    g_ptr_array_insert(remarks, 0, g_strdup_printf("imported: %u host%s", hosts->len, plural_s(hosts->len)));
    for (guint i = 0; i < remarks->len; i++)
        switch_tree_add_remark(tree, remarks->pdata[i]);
    imported->xml = switch_tree_xml(tree);
    imported->remarks = g_steal_pointer(&remarks);
    return imported;
}

void imported_platform_free(imported_platform *imported)
{
    g_free(imported->xml);
    g_ptr_array_unref(imported->compute_hosts);
    g_ptr_array_unref(imported->remarks);
    g_free(imported);
}
