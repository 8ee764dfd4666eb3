#include "topology/topology.h"

#include "base/json_file.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MAX_TORUS_EXTENT = 1 << 20 };

const host_figures typical_host = {3e-7, 3e-7, {2e-7, 1e10}};
const link_figures typical_link = {5e-7, 1e10};

static bool read_link(json_t *json, const char *owner, link_figures *link, reason *why)
{
    if (!json)
        return true;
    json_error_t error;
    *link = (link_figures){0, INFINITY};
    if (json_unpack_ex(json, &error, JSON_STRICT, "{s?F s?F}", "latency", &link->latency, "bandwidth",
                       &link->bandwidth))
        return because(why, "link of '%.60s': %s; give \"latency\" in seconds and \"bandwidth\" in bytes a second",
                       owner, error.text);
    if (link->latency < 0 || link->bandwidth <= 0)
        return because(why, "link of '%.60s': latency cannot be negative, and bandwidth must be above 0", owner);
    return true;
}

static bool read_numbers(json_t *json, int count, int least, const int *limits, int *numbers)
{
    if ((int)json_array_size(json) != count)
        return false;
    for (int i = 0; i < count; i++) {
        json_t *item = json_array_get(json, i);
        json_int_t number = json_integer_value(item);
        if (!json_is_integer(item) || number < least || number >= (limits ? limits[i] : MAX_TORUS_EXTENT))
            return false;
        numbers[i] = (int)number;
    }
    return true;
}

static bool find_group(json_t *numbering, const char *name, const char *member, int *group, reason *why)
{
    json_t *number = name ? json_object_get(numbering, name) : NULL;
    *group = number ? (int)json_integer_value(number) : -1;
    return number || !name || because(why, "'%.60s' is in '%.60s', which \"groups\" does not list", member, name);
}

static bool read_group(json_t *json, const char *name, json_t *numbering, topology_group *group, reason *why)
{
    const char *parent = NULL;
    json_t *uplink = NULL, *links = NULL, *torus = NULL;
    double backbone = INFINITY;
    int cables = 1, is_meshed = false;
    json_error_t error;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{s?s s?o s?o s?o s?F s?i s?b}", "in", &parent, "uplink", &uplink,
                       "links", &links, "torus", &torus, "backbone", &backbone, "cables", &cables, "mesh", &is_meshed))
        return because(why, "group '%.60s': %s", name, error.text);
    if (backbone <= 0 || cables <= 0)
        return because(why, "group '%.60s': \"backbone\" and \"cables\" must be above 0", name);
    *group = (topology_group){.uplink = {0, INFINITY},
                              .links = typical_link,
                              .cables = cables,
                              .is_meshed = is_meshed,
                              .backbone = backbone,
                              .dimensions = json_array_size(torus)};
    if (torus && (group->dimensions < 1 || group->dimensions > MAX_TORUS_DIMENSIONS ||
                  !read_numbers(torus, group->dimensions, 1, NULL, group->extent)))
        return because(why, "group '%.60s': \"torus\" must list 1 to %d positive extents", name, MAX_TORUS_DIMENSIONS);
    return find_group(numbering, parent, name, &group->parent, why) && read_link(uplink, name, &group->uplink, why) &&
           read_link(links, name, &group->links, why);
}

static bool read_host(topology *machine, json_t *json, const char *name, json_t *numbering, reason *why)
{
    topology_host *host = &machine->hosts[machine->host_count];
    *host = (topology_host){.key = text_key(name), .sequence = machine->host_count++};
    const char *parent = json_string_value(json);
    json_t *uplink = NULL, *at = NULL;
    json_error_t error;
    if (!parent &&
        json_unpack_ex(json, &error, JSON_STRICT, "{s?s s?o s?o}", "in", &parent, "uplink", &uplink, "at", &at))
        return because(why, "host '%.60s': %s", name, error.text);
    if (!find_group(numbering, parent, name, &host->group, why))
        return false;
    const topology_group top = {.links = typical_link};
    const topology_group *group = host->group < 0 ? &top : &machine->groups[host->group];
    if (!read_numbers(at, group->dimensions, 0, group->extent, host->at))
        return because(why, "host '%.60s': \"at\" must hold %d coordinates inside its group's torus", name,
                       group->dimensions);
    host->uplink = group->links;
    return read_link(uplink, name, &host->uplink, why);
}

static bool check_nesting(const topology *machine, json_t *groups, reason *why)
{
    int index = 0;
    for (void *each = json_object_iter(groups); each; each = json_object_iter_next(groups, each), index++)
        for (int depth = 0, up = machine->groups[index].parent; up >= 0; up = machine->groups[up].parent) {
            if (machine->groups[up].dimensions)
                return because(why, "group '%.60s' is in a torus, which holds only hosts", json_object_iter_key(each));
            if (++depth > machine->group_count)
                return because(why, "the \"in\" of group '%.60s' leads round in a circle", json_object_iter_key(each));
        }
    return true;
}

static int by_key(const void *a, const void *b)
{
    return COMPARE(((const topology_host *)a)->key, ((const topology_host *)b)->key);
}

static bool read_members(topology *machine, json_t *groups, json_t *hosts, json_t *numbering, reason *why)
{
    const char *name;
    json_t *member;
    json_object_foreach (groups, name, member)
        json_object_set_new(numbering, name, json_integer(json_object_size(numbering)));
    json_object_foreach (groups, name, member)
        if (!read_group(member, name, numbering, &machine->groups[machine->group_count++], why))
            return false;
    json_object_foreach (hosts, name, member)
        if (!read_host(machine, member, name, numbering, why))
            return false;
    qsort(machine->hosts, machine->host_count, sizeof *machine->hosts, by_key);
    return check_nesting(machine, groups, why);
}

static bool read_topology(topology *machine, json_t *root, reason *why)
{
    const char *format;
    int version;
    if (json_unpack(root, "{ss si}", "format", &format, "version", &version) || strcmp(format, "coll-topology") != 0)
        return because(why, "not a topology: it needs \"format\": \"coll-topology\" and \"version\": 1");
    if (version != FORMAT_VERSION)
        return because(why, "topology version %d is unknown; this libcoll reads version %d", version, FORMAT_VERSION);

    host_figures *figures = &machine->figures;
    json_t *loopback = NULL, *groups = NULL, *hosts = NULL;
    json_error_t error;
    *figures = typical_host;
    if (json_unpack_ex(root, &error, JSON_STRICT, "{ss si s?{s?F s?F} s?o s?o so}", "format", &format, "version",
                       &version, "overhead", "send", &figures->send_overhead, "receive", &figures->receive_overhead,
                       "loopback", &loopback, "groups", &groups, "hosts", &hosts))
        return because(why, "%s", error.text);
    if (figures->send_overhead < 0 || figures->receive_overhead < 0)
        return because(why, "an overhead cannot be negative");
    if (!json_is_object(hosts) || (groups && !json_is_object(groups)))
        return because(why, "\"hosts\" and \"groups\" must be objects, keyed by name");

    machine->groups = NEW_ARRAY(topology_group, json_object_size(groups));
    machine->hosts = NEW_ARRAY(topology_host, json_object_size(hosts));
    json_t *numbering = json_object();
    bool read = read_link(loopback, "loopback", &figures->loopback, why) &&
                read_members(machine, groups, hosts, numbering, why);
    json_decref(numbering);
    return read;
}

topology *topology_from_json(json_t *root, reason *why)
{
    topology *machine = NEW_ARRAY(topology, 1);
    if (!read_topology(machine, root, why)) {
        topology_free(machine);
        return NULL;
    }
    char *text = json_dumps(root, JSON_COMPACT);
    machine->fingerprint = text_key(text);
    free(text);
    return machine;
}

/* Takes `root` over. */
static topology *from_parsed(json_t *root, const char *source, reason *why)
{
    if (!root)
        return NULL;
    reason cause;
    topology *machine = topology_from_json(root, &cause);
    if (!machine)
        because_in(why, source, cause.text);
    json_decref(root);
    return machine;
}

topology *topology_from_text(const char *text, reason *why)
{
    return from_parsed(json_text_read(text, "topology", why), "topology", why);
}

topology *topology_from_file(const char *path, reason *why)
{
    return from_parsed(json_file_read(path, why), path, why);
}

void topology_free(topology *machine)
{
    if (!machine)
        return;
    free(machine->groups);
    free(machine->hosts);
    free(machine);
}

const topology_host *topology_find(const topology *machine, uint64_t key)
{
    return bsearch(&(topology_host){.key = key}, machine->hosts, machine->host_count, sizeof *machine->hosts, by_key);
}
