#include "platform/check/reach.h"

#include "platform/check/connected_parts.h"
#include "platform/check/query.h"
#include "platform/read/model.h"
#include "support/problem.h"

static bool refuse_pair(const machine *m, const zone *z, int from, int to, const char *cure, GError **error)
{
    return bad_input(error,
                     "%s:%d: there is no route from '%s' to '%s', and the job uses both; %s, or leave one of them out "
                     "of the hostfile",
                     z->source->at.file, z->source->at.line, machine_host_name(m, from), machine_host_name(m, to),
                     cure);
}

static bool has_route(const machine *m, int from, int to)
{
    return find_route(m, point_of_host(m, from), point_of_host(m, to));
}

static bool check_inside_zone(const machine *m, const zone *z, const int *used, int count, const int *parts,
                              GError **error)
{
    for (int i = 0, unlinked = -1; i < count; i++) {
        const netpoint *host = host_point(m, used[i]);
        if (z->routing == ROUTING_WIFI || host->is_wireless)
            return bad_input(
                error,
                "%s:%d: host '%s' is on Wi-Fi, which SMPI cannot use, since a program must set each station's rate; "
                "leave it out of the hostfile",
                host->source->at.file, host->source->at.line, host->name);
        if (z->routing == ROUTING_FULL) {
            for (int j = 0; j < count; j++)
                if (i != j && !has_route(m, used[i], used[j]))
                    return refuse_pair(m, z, used[i], used[j],
                                       "add a <route> (routing=\"Floyd\" would chain the routes that there are)",
                                       error);
        } else if (routing_chains_routes(z->routing)) {
            if (i > 0 && (parts[used[i]] < 0 || parts[used[i]] != parts[used[0]]))
                return refuse_pair(m, z, used[0], used[i], "add a <route> each way", error);
        } else if (z->routing == ROUTING_NONE) {
            if (i > 0)
                return refuse_pair(m, z, used[0], used[i], "give the zone a routing other than None", error);
        } else if (z->routing == ROUTING_CLUSTER && element_is(host->source, "host") && !host->host_link) {
            if (unlinked >= 0)
                return refuse_pair(m, z, unlinked, used[i], "add a <host_link> for each", error);
            unlinked = used[i];
        }
    }
    return true;
}

static const char *loopback_cure(const netpoint *host)
{
    if (host->in->is_cluster)
        return "add loopback_bw and loopback_lat to the <cluster>";
    if (host->in->routing == ROUTING_NONE)
        return "give the zone routing=\"Full\"";
    if (element_is(host->source, "host"))
        return "add a <route> from the host to itself";
    if (element_is(host->source, "cabinet"))
        return "a <cluster> with loopback_bw and loopback_lat would avoid that";
    return "a <peer> cannot have one";
}

/* One command may load a platform many times. */
static bool is_first_note_on(const char *file)
{
    static GHashTable *noted;
    noted = noted ? noted : g_hash_table_new(NULL, NULL);
    return g_hash_table_add(noted, (gpointer)g_intern_string(file));
}

static bool check_loopback(const machine *m, int host, const int *parts, GError **error)
{
    const netpoint *p = host_point(m, host);
    const zone *z = p->in;
    bool has_default = z->routing == ROUTING_FULL || z->routing == ROUTING_FLOYD;
    if (element_number(z->source, "loopback_bw") > 0 || has_route(m, host, host) || has_default ||
        (routing_chains_routes(z->routing) && parts[host] >= 0))
        return true;
    bool has_links = z->routing == ROUTING_VIVALDI || p->host_link || element_find(p->source, "radical");
    const char *cure = loopback_cure(p);
    file_line at = p->source->at;
    bool is_first_noted = is_first_note_on(at.file);
    if (z->has_supplied_loopback && is_first_noted)
        note("%s:%d: ranks share host '%s', which has no loopback, so the default model gives it network/loopback-bw; "
             "for your own figures, %s",
             at.file, at.line, p->name, cure);
    if (z->has_supplied_loopback)
        return true;
    if (!has_links || (z->shape.kind == SHAPE_TORUS && element_number(z->source, "limiter_link") == 0))
        return bad_input(error, "%s:%d: ranks share host '%s', which has no loopback, and here SimGrid would abort; %s",
                         at.file, at.line, p->name, cure);
    if (is_first_noted)
        note("%s:%d: ranks share host '%s', which has no loopback, so their messages cross the network; %s", at.file,
             at.line, p->name, cure);
    return true;
}

/* `used_before[h]` is how many hosts in use have a number below h. */
static int count_used(const int *used_before, const zone *z)
{
    return used_before[z->first_host + z->host_count] - used_before[z->first_host];
}

static bool check_gateway(const machine *m, int gateway, const int *used_before, GError **error)
{
    const zone *z = point_at(m, gateway)->in;
    for (int host = z->first_host; z->routing == ROUTING_FULL && host < z->first_host + z->host_count; host++) {
        int at = point_of_host(m, host);
        if (used_before[host + 1] > used_before[host] && at != gateway &&
            !(find_route(m, at, gateway) && find_route(m, gateway, at)))
            return bad_input(
                error,
                "%s:%d: there is no route between '%s' and the gateway '%s', so that leg of its messages would take "
                "no time; add a <route>",
                z->source->at.file, z->source->at.line, machine_host_name(m, host), point_at(m, gateway)->name);
    }
    return true;
}

/* In a Full zone SimGrid takes a missing route to the gateway for an empty one. This checks each gateway that the job
 * is sure to cross: one that leads to a zone in use, or a zone's only way out. */
static bool check_gateways(const machine *m, const int *ranks_on_host, GError **error)
{
    g_autofree int *used_before = g_new0(int, m->hosts->len + 1), *ways_out = g_new0(int, m->points->len);
    g_autofree bool *is_crossed = g_new0(bool, m->points->len);
    for (guint host = 0; host < m->hosts->len; host++)
        used_before[host + 1] = used_before[host] + (ranks_on_host[host] > 0);
    g_autoptr(GList) routes = g_hash_table_get_keys(m->routes);
    for (const GList *each = routes; each; each = each->next)
        ways_out[((const declared_route *)each->data)->from]++;
    for (const GList *each = routes; each; each = each->next) {
        const declared_route *r = each->data;
        const zone *from = point_at(m, r->from)->as_zone, *to = point_at(m, r->to)->as_zone;
        if (!from || r->is_bypass)
            continue;
        bool is_only_way_out =
            ways_out[r->from] == 1 && count_used(used_before, from->parent) > count_used(used_before, from);
        if (count_used(used_before, to) > 0 || is_only_way_out)
            is_crossed[find_point(m, element_value(r->source, r->is_implied ? "gw_dst" : "gw_src"))] = true;
    }
    for (int at = 0; at < (int)m->points->len; at++)
        if (is_crossed[at] && !check_gateway(m, at, used_before, error))
            return false;
    return true;
}

/* Answers with the first pair that has no route. */
static void find_missing_route(const machine *m, const void *data, GString *answer)
{
    const GArray *hosts = data;
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    for (guint i = 0; i < hosts->len; i++)
        for (guint j = 0; j < hosts->len; j++) {
            int pair[] = {g_array_index(hosts, int, i), g_array_index(hosts, int, j)};
            double latency;
            if (i != j && !query_route(m, pair[0], pair[1], hops, &latency)) {
                g_string_append_len(answer, (const char *)pair, sizeof pair);
                return;
            }
        }
}

static const char *missing_route_cure(const zone *common)
{
    if (common->routing == ROUTING_FULL || common->routing == ROUTING_FLOYD)
        return "join their zones with a <zoneRoute> whose gateways they can reach";
    if (routing_chains_routes(common->routing))
        return "join their zones with a <zoneRoute>, under routing=\"Floyd\" if it takes several";
    return "give this zone Full or Floyd routing and a <zoneRoute>";
}

/* The hosts of one zone reach each other, so one of them stands for all. */
static bool check_between_zones(const machine *m, const GArray *hosts, GError **error)
{
    g_autoptr(GString) answer = machine_query(m, find_missing_route, hosts, error);
    if (!answer || !answer->len)
        return answer;
    int pair[2];
    memcpy(pair, answer->str, sizeof pair);
    const zone *z = host_point(m, pair[0])->in;
    while (pair[1] < z->first_host || pair[1] >= z->first_host + z->host_count)
        z = z->parent;
    return refuse_pair(m, z, pair[0], pair[1], missing_route_cure(z), error);
}

static void find_host_that_is_off(const machine *m, const void *ranks_on_host, GString *answer)
{
    for (int host = 0; host < machine_host_count(m) && !answer->len; host++)
        if (((const int *)ranks_on_host)[host] && !query_host_is_on(m, host))
            g_string_append(answer, machine_host_name(m, host));
}

static bool check_hosts_are_on(const machine *m, const int *ranks_on_host, GError **error)
{
    g_autoptr(GString) answer = machine_query(m, find_host_that_is_off, ranks_on_host, error);
    if (!answer || !answer->len)
        return answer;
    file_line at = point_at(m, find_point(m, answer->str))->source->at;
    return bad_input(error,
                     "%s:%d: the state profile of host '%s' has it off at the start; leave it out of the hostfile",
                     at.file, at.line, answer->str);
}

bool machine_check_use(const machine *m, const int *ranks_on_host, GError **error)
{
    if (m->has_profiles && !check_hosts_are_on(m, ranks_on_host, error))
        return false;
    if (g_str_equal(machine_config(m, "network/model"), "Constant")) /* it has no routes */
        return true;
    g_autofree int *parts = machine_connected_parts(m), *used = g_new(int, m->hosts->len);
    g_autoptr(GArray) one_of_each_zone = g_array_new(false, false, sizeof(int));
    for (int host = 0; host < (int)m->hosts->len;) {
        const zone *z = host_point(m, host)->in;
        int count = 0;
        for (; host < (int)m->hosts->len && host_point(m, host)->in == z; host++) {
            if (ranks_on_host[host] > 1 && z->routing != ROUTING_WIFI && !check_loopback(m, host, parts, error))
                return false;
            if (ranks_on_host[host] > 0)
                used[count++] = host;
        }
        if (count && !check_inside_zone(m, z, used, count, parts, error))
            return false;
        if (count > 0)
            g_array_append_val(one_of_each_zone, used[0]);
    }
    return one_of_each_zone->len < 2 || m->is_declared_tree ||
           (check_between_zones(m, one_of_each_zone, error) && check_gateways(m, ranks_on_host, error));
}
