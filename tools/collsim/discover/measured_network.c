#include "discover/measured_network.h"

#include "base/memory.h"
#include "support/json_fields.h"
#include "support/problem.h"
#include "support/text_file.h"
#include "support/units.h"

#include <jansson.h>
#include <string.h>

#define FORMAT "coll-network"
enum { VERSION = 1, LARGEST_FILE = 64 << 20, DEEPEST = 64, MOST_SIZES = 64, LONGEST_WINDOW = 1024 };
static const double SHORTEST_TIME = 1e-15, LONGEST_TIME = 1e6, LEAST_RATE = 1e-3, HIGHEST_RATE = 1e18;

typedef struct {
    measured_network *net;
    GError **error;
    json_error_t cause;
} reader;

static bool is_within(double value, double least, double most) { return value >= least && value <= most; }

static bool refuse(reader *r, const char *part, const char *why)
{
    return bad_input(r->error, "%s: in \"%s\": %s", r->net->source, part, why);
}

static bool is_plain_name(const char *name)
{
    for (const char *letter = name; *letter; letter++)
        if (g_ascii_isspace(*letter) || g_ascii_iscntrl(*letter))
            return false;
    return *name;
}

static bool read_hosts(reader *r, const json_t *names)
{
    measured_network *net = r->net;
    if (!is_within((double)json_array_size(names), 1, MOST_HOSTS))
        return refuse(r, "hosts", "a list of names is expected");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    net->host_count = (int)json_array_size(names);
    net->hosts = g_new0(measured_host, net->host_count);
    for (int host = 0; host < net->host_count; host++) {
        char *name = net->hosts[host].name = g_strdup(json_string_value(json_array_get(names, host)));
        if (!name || !is_plain_name(name) || !g_hash_table_add(seen, name))
            return refuse(r, "hosts", "each needs a name of its own, without spaces");
    }
    return true;
}

static bool read_ranks(reader *r, const json_t *list)
{
    measured_network *net = r->net;
    if (!is_within((double)json_array_size(list), 1, MOST_RANKS))
        return refuse(r, "host_of_rank", "a list of numbers is expected");
    net->ranks = (int)json_array_size(list);
    net->host_of_rank = g_new(int, net->ranks);
    for (int rank = 0; rank < net->ranks; rank++) {
        const json_t *host = json_array_get(list, rank);
        if (!json_is_integer(host) || !is_within(json_number_value(host), 0, net->host_count - 1))
            return refuse(r, "host_of_rank", "each must be a place in \"hosts\", from 0");
        net->host_of_rank[rank] = (int)json_integer_value(host);
        net->hosts[net->host_of_rank[rank]].ranks++;
    }
    return true;
}

static bool read_link(reader *r, json_t *entry, int switches, int *above, wire *link)
{
    if (json_unpack_ex(entry, &r->cause, 0, "{si sF sF}", "switch", above, "bandwidth", &link->bandwidth, "latency",
                       &link->latency))
        return refuse(r, "hierarchy", r->cause.text);
    if (!is_within(*above, 0, switches - 1))
        return refuse(r, "hierarchy", "a link must lead to a switch that is listed before it");
    if (!is_within(link->bandwidth, LEAST_RATE, HIGHEST_RATE) || !is_within(link->latency, 0, LONGEST_TIME))
        return refuse(r, "hierarchy", "a link has an impossible bandwidth or latency");
    return true;
}

static bool read_switch(reader *r, json_t *entry, int number, int *depths)
{
    measured_switch *s = &r->net->switches[number];
    int limits = true, is_mesh = false;
    if (json_unpack_ex(entry, &r->cause, 0, "{s?b s?b s?F s?F}", "limits", &limits, "mesh", &is_mesh, "slowdown",
                       &s->slowdown, "backbone", &s->backbone))
        return refuse(r, "hierarchy", r->cause.text);
    if (s->backbone != 0 && !is_within(s->backbone, LEAST_RATE, HIGHEST_RATE))
        return refuse(r, "hierarchy", "a backbone's bandwidth is impossible");
    s->limits = limits;
    s->is_mesh = is_mesh;
    s->above = -1;
    if (number == 0)
        return true;
    if (!read_link(r, entry, number, &s->above, &s->uplink))
        return false;
    depths[number] = depths[s->above] + 1;
    return depths[number] <= DEEPEST || refuse(r, "hierarchy", "it is more than 64 levels deep");
}

/* Gives how many places it has, or 0 if it is impossible. */
static double read_sides(measured_lattice *shape, const json_t *sides, const json_t *cables)
{
    enum { ROUTERS = 1, GROUPS = 3 };
    double room = 1;
    for (size_t d = 0; d < json_array_size(sides); d++) {
        double side = (double)json_integer_value(json_array_get(sides, d));
        double width = (double)json_integer_value(json_array_get(cables, d));
        if (d == MOST_MEASURED_SIDES || !is_within(side, shape->is_dragonfly ? 1 : 2, MOST_HOSTS) ||
            !is_within(width, 1, MOST_HOSTS))
            return 0;
        shape->cables[d] = (int)width;
        shape->sides[shape->dimensions++] = (int)side;
        room *= side;
    }
    bool has_gateways = shape->dimensions == GROUPS + 1 && shape->sides[GROUPS] <= shape->sides[ROUTERS];
    return !shape->is_dragonfly || has_gateways ? room : 0;
}

static bool read_lattice(reader *r, json_t *entry)
{
    measured_network *net = r->net;
    json_t *sides, *cables, *places;
    const char *kind;
    if (json_unpack_ex(entry, &r->cause, 0, "{ss so so sF so}", "kind", &kind, "sides", &sides, "cables", &cables,
                       "latency", &net->lattice.hop_latency, "places", &places))
        return refuse(r, "lattice", r->cause.text);
    net->lattice.is_dragonfly = g_str_equal(kind, "dragonfly");
    if (!net->lattice.is_dragonfly && !g_str_equal(kind, "torus"))
        return refuse(r, "lattice", "it must be a torus or a dragonfly");
    double room = read_sides(&net->lattice, sides, cables);
    if (!is_within(room, 2, MOST_HOSTS) || !is_within(net->lattice.hop_latency, 0, LONGEST_TIME))
        return refuse(r, "lattice", "its sides, cables or latency are impossible");
    net->lattice.places = (int)room;
    g_autofree bool *is_taken = g_new0(bool, net->lattice.places);
    for (int host = 0; host < net->host_count; host++) {
        const json_t *place = json_array_get(places, host);
        if (!json_is_integer(place) || !is_within(json_number_value(place), 0, room - 1) ||
            is_taken[json_integer_value(place)])
            return refuse(r, "lattice", "each host needs a place of its own in it");
        net->hosts[host].place = (int)json_integer_value(place);
        is_taken[net->hosts[host].place] = true;
    }
    return true;
}

static bool read_hierarchy(reader *r, json_t *hierarchy)
{
    measured_network *net = r->net;
    json_t *switches, *hosts;
    int is_complete = true;
    if (json_unpack_ex(hierarchy, &r->cause, 0, "{so so s?b}", "switches", &switches, "hosts", &hosts, "complete",
                       &is_complete))
        return refuse(r, "hierarchy", r->cause.text);
    if (!is_within((double)json_array_size(switches), 1, 2.0 * net->host_count) ||
        json_array_size(hosts) != (size_t)net->host_count)
        return refuse(r, "hierarchy", "it needs a list of switches, and a link for each host");
    net->is_complete = is_complete;
    net->switch_count = (int)json_array_size(switches);
    net->switches = g_new0(measured_switch, net->switch_count);
    g_autofree int *depths = g_new0(int, net->switch_count);
    for (int number = 0; number < net->switch_count; number++)
        if (!read_switch(r, json_array_get(switches, number), number, depths))
            return false;
    for (measured_host *host = net->hosts; host < net->hosts + net->host_count; host++)
        if (!read_link(r, json_array_get(hosts, host - net->hosts), net->switch_count, &host->above, &host->link))
            return false;
    json_t *lattice = json_object_get(hierarchy, "lattice");
    return !lattice || read_lattice(r, lattice);
}

static bool read_sizes(reader *r, const char *part, const json_t *list, GArray **sizes)
{
    if (!is_within((double)json_array_size(list), 1, MOST_SIZES))
        return refuse(r, part, "a list of 1 to 64 sizes and times is expected");
    *sizes = g_array_new(false, false, sizeof(timed_size));
    json_int_t bytes, last = 0;
    for (size_t i = 0; i < json_array_size(list); i++, last = bytes) {
        double seconds;
        if (json_unpack_ex(json_array_get(list, i), &r->cause, 0, "{sI sF}", "bytes", &bytes, "seconds", &seconds))
            return refuse(r, part, r->cause.text);
        if (bytes <= last || bytes > G_MAXINT || !is_within(seconds, SHORTEST_TIME, LONGEST_TIME))
            return refuse(r, part, "sizes must rise, and times be above zero");
        g_array_append_vals(*sizes, &(timed_size){bytes, seconds}, 1);
    }
    return true;
}

static bool read_pair(reader *r, const json_t *root, const char *part, bool on_one_host, measured_pair *pair)
{
    const measured_network *net = r->net;
    json_t *entry = json_object_get(root, part), *ping_pong, *stream;
    json_int_t synchronous;
    if (!entry)
        return true;
    if (json_unpack_ex(entry, &r->cause, 0, "{s[ii] so so si sF sI}", "ranks", &pair->from, &pair->to, "ping_pong",
                       &ping_pong, "stream", &stream, "window", &pair->window, "send_seconds", &pair->send_seconds,
                       "synchronous_from", &synchronous))
        return refuse(r, part, r->cause.text);
    pair->synchronous_from = synchronous;
    if (!is_within(pair->from, 0, net->ranks - 1) || !is_within(pair->to, 0, net->ranks - 1) ||
        pair->from == pair->to || (net->host_of_rank[pair->from] == net->host_of_rank[pair->to]) != on_one_host)
        return refuse(r, part, "these are not two such ranks of the job");
    if (!is_within(pair->window, 1, LONGEST_WINDOW) || !is_within(pair->send_seconds, 0, LONGEST_TIME) ||
        !is_within((double)synchronous, 0, G_MAXINT))
        return refuse(r, part, "a figure is impossible");
    return read_sizes(r, part, ping_pong, &pair->ping_pong) && read_sizes(r, part, stream, &pair->stream);
}

static bool read_memory(reader *r, json_t *memory)
{
    int bytes;
    if (json_unpack_ex(memory, &r->cause, 0, "{si sF}", "bytes", &bytes, "bandwidth", &r->net->memory_rate))
        return refuse(r, "memory", r->cause.text);
    r->net->memory_bytes = bytes;
    return (bytes > 0 && is_within(r->net->memory_rate, LEAST_RATE, HIGHEST_RATE)) ||
           refuse(r, "memory", "a figure is impossible");
}

static bool read_root(reader *r, const json_t *root)
{
    measured_network *net = r->net;
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), FORMAT) != 0)
        return bad_input(r->error, "%s is not the result of `collsim measure`", net->source);
    if (number_at(root, "version") != VERSION)
        return bad_input(r->error, "%s is not of version %d; a later collsim may read it", net->source, VERSION);
    json_t *hierarchy = json_object_get(root, "hierarchy"), *memory = json_object_get(root, "memory");
    net->seconds = number_at(root, "seconds");
    if (!read_hosts(r, json_object_get(root, "hosts")) || !read_ranks(r, json_object_get(root, "host_of_rank")) ||
        (hierarchy && !read_hierarchy(r, hierarchy)) || (memory && !read_memory(r, memory)) ||
        !read_pair(r, root, "between_hosts", false, &net->between) ||
        !read_pair(r, root, "inside_a_host", true, &net->inside) ||
        !read_sizes(r, "arithmetic", json_object_get(root, "arithmetic"), &net->arithmetic))
        return false;
    const measured_pair *needed = net->host_count > 1 ? &net->between : &net->inside;
    return needed->ping_pong || bad_input(r->error, "%s has no times of messages", net->source);
}

measured_network *measured_network_parse(const char *text, const char *source, GError **error)
{
    g_autoptr(measured_network) net = g_new0(measured_network, 1);
    net->source = g_strdup(source);
    net->is_complete = true;
    reader r = {net, error};
    /* A batch job's output may have the launcher's words, or our own progress, before and after the result. */
    const char *first = text + strspn(text, " \t\n"), *later = strstr(text, "\n{");
    const char *start = *first != '{' && later ? later + 1 : first;
    json_auto_t *root = json_loads(start, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &r.cause);
    if (!root) {
        for (const char *letter = text; letter < start; letter++)
            r.cause.line += *letter == '\n';
        bad_input(error, "%s:%d: %s; is it the whole result of `collsim measure`?", source, r.cause.line, r.cause.text);
        return NULL;
    }
    if (!read_root(&r, root))
        return NULL;
    g_autofree char *clean = json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    net->text = g_strconcat(clean, "\n", NULL);
    return g_steal_pointer(&net);
}

measured_network *measured_network_read(const char *path, GError **error)
{
    g_autofree char *text = text_read_lines(path, LARGEST_FILE, error);
    return text ? measured_network_parse(text, path, error) : NULL;
}

bool measured_network_is_in(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autofree char *text = text_read_lines(path, LARGEST_FILE, NULL);
    return text && strstr(text, "\"" FORMAT "\"");
}

void measured_network_free(measured_network *net)
{
    GArray *curves[] = {net->between.ping_pong, net->between.stream, net->inside.ping_pong, net->inside.stream,
                        net->arithmetic};
    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++)
        if (curves[i])
            g_array_unref(curves[i]);
    for (int host = 0; host < net->host_count; host++)
        g_free(net->hosts[host].name);
    g_free(net->hosts);
    g_free(net->switches);
    g_free(net->host_of_rank);
    g_free(net->source);
    g_free(net->text);
    g_free(net);
}

static int by_bandwidth(const void *a, const void *b)
{
    return COMPARE(((const measured_host *)a)->link.bandwidth, ((const measured_host *)b)->link.bandwidth);
}

double measured_usual_bandwidth(const measured_network *net)
{
    g_autofree measured_host *sorted = g_memdup2(net->hosts, net->host_count * sizeof *sorted);
    qsort(sorted, net->host_count, sizeof *sorted, by_bandwidth);
    return sorted[net->host_count / 2].link.bandwidth;
}
