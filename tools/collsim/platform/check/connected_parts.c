#include "platform/check/connected_parts.h"

#include "platform/read/model.h"

/* The routes out of each point, or into it, in one array. */
typedef struct {
    int *first, *next, *other_end;
} adjacency;

static adjacency list_routes(const machine *m, bool backwards)
{
    guint count = g_hash_table_size(m->routes) + 1; /* entry 0 ends a list */
    adjacency lists = {g_new0(int, m->points->len), g_new(int, count), g_new(int, count)};
    GHashTableIter each;
    g_hash_table_iter_init(&each, m->routes);
    int entry = 1;
    for (declared_route *r; g_hash_table_iter_next(&each, (gpointer *)&r, NULL);)
        if (!r->is_bypass) {
            int *first = &lists.first[backwards ? r->to : r->from];
            lists.other_end[entry] = backwards ? r->from : r->to;
            lists.next[entry] = *first;
            *first = entry++;
        }
    return lists;
}

static void clear_adjacency(adjacency *lists)
{
    g_free(lists->first);
    g_free(lists->next);
    g_free(lists->other_end);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(adjacency, clear_adjacency)

/* A depth-first search that uses up the lists. It labels the points that it finds, and appends each when it is done. */
static void explore(adjacency *lists, int start, int label, int *labels, GArray *finished)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(int));
    labels[start] = label;
    for (g_array_append_val(path, start); path->len;) {
        int at = g_array_index(path, int, path->len - 1), entry = lists->first[at];
        if (!entry) {
            g_array_append_val(finished, at);
            g_array_set_size(path, path->len - 1);
            continue;
        }
        lists->first[at] = lists->next[entry];
        int other = lists->other_end[entry];
        if (!labels[other]) {
            labels[other] = label;
            g_array_append_val(path, other);
        }
    }
}

/* Kosaraju's strongly connected components. */
int *machine_connected_parts(const machine *m)
{
    g_auto(adjacency) out = list_routes(m, false);
    g_auto(adjacency) in = list_routes(m, true);
    g_autofree int *seen = g_new0(int, m->points->len), *labels = g_new0(int, m->points->len);
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(int));
    for (int at = 0; at < (int)m->points->len; at++)
        if (!seen[at] && out.first[at])
            explore(&out, at, 1, seen, order);
    for (int i = (int)order->len - 1; i >= 0; i--) {
        int at = g_array_index(order, int, i);
        if (!labels[at])
            explore(&in, at, at + 1, labels, order);
    }
    int *parts = g_new(int, m->hosts->len);
    for (int host = 0; host < (int)m->hosts->len; host++)
        parts[host] = labels[point_of_host(m, host)] - 1;
    return parts;
}
