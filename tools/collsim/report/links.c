#include "report/links.h"

#include "platform/check/query.h"

#include <string.h>

typedef struct {
    const trace *trace;
    const level_map *map;
} question;

typedef struct {
    link_use use; /* any one */
    double bytes, seconds;
} tally;

/* Each pair of hosts is routed once. The keys are sender * hosts + receiver. */
static GHashTable *bytes_by_pair(const question *q, gsize hosts)
{
    GHashTable *pairs = g_hash_table_new(NULL, NULL);
    const int *host = q->map->placement.host_of_rank;
    const message_trace *messages = q->trace->messages;
    for (const traced_message *each = messages->at; each < messages->at + messages->count; each++) {
        void *key = GSIZE_TO_POINTER(host[each->from] * hosts + host[each->to]);
        if (each->bytes > 0)
            g_hash_table_insert(pairs, key,
                                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(pairs, key)) + each->bytes));
    }
    return pairs;
}

static void add_route(GHashTable *tallies, const machine *m, int from, int to, double bytes)
{
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    double latency;
    if (!query_route(m, from, to, hops, &latency))
        return;
    for (guint i = 0; i < hops->len; i++) {
        const simgrid_hop *hop = &g_array_index(hops, simgrid_hop, i);
        if (!hop->is_shared)
            continue;
        tally *sum = g_hash_table_lookup(tallies, hop->name);
        if (!sum)
            g_hash_table_insert(tallies, (gpointer)hop->name, sum = g_new0(tally, 1));
        if (sum->bytes == 0 || sum->use.from == sum->use.to)
            sum->use = (link_use){hop->name, from, to};
        sum->bytes += bytes;
        sum->seconds = sum->bytes / hop->bandwidth;
    }
}

static int busiest_first(const void *left, const void *right)
{
    const tally *a = left, *b = right;
    return a->seconds != b->seconds ? COMPARE(b->seconds, a->seconds) : strverscmp(a->use.link, b->use.link);
}

static void copy_text(char to[LINK_TEXT_SIZE], const char *text)
{
    const char *valid_end;
    g_strlcpy(to, text, LINK_TEXT_SIZE);
    g_utf8_validate(to, -1, &valid_end);
    to[valid_end - to] = '\0';
}

static void answer_loads(const machine *m, const void *data, GString *answer)
{
    const question *q = data;
    gsize hosts = machine_host_count(m);
    g_autoptr(GHashTable) pairs = bytes_by_pair(q, hosts), tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GHashTableIter each_pair;
    g_hash_table_iter_init(&each_pair, pairs);
    for (void *key, *bytes; g_hash_table_iter_next(&each_pair, &key, &bytes);)
        add_route(tallies, m, (int)(GPOINTER_TO_SIZE(key) / hosts), (int)(GPOINTER_TO_SIZE(key) % hosts),
                  (double)GPOINTER_TO_SIZE(bytes));

    g_autoptr(GList) all = g_list_sort(g_hash_table_get_values(tallies), busiest_first);
    const GList *each = all;
    for (int i = 0; each && i < BUSIEST_LINKS; i++) {
        const tally *sum = each->data;
        link_load load = {.bytes = sum->bytes, .seconds = sum->seconds};
        for (; each && ((const tally *)each->data)->seconds == sum->seconds; each = each->next)
            load.as_busy++;
        g_autofree char *owner = link_owner(q->map, sum->use);
        copy_text(load.name, sum->use.link);
        copy_text(load.owner, owner);
        g_string_append_len(answer, (const char *)&load, sizeof load);
    }
}

GArray *trace_links(const trace *t, const level_map *map, GError **error)
{
    g_autoptr(GString) answer = machine_query(map->machine, answer_loads, &(question){t, map}, error);
    if (!answer)
        return NULL;
    GArray *loads = g_array_new(false, false, sizeof(link_load));
    return g_array_append_vals(loads, answer->str, answer->len / sizeof(link_load));
}
