#include "rules/cover.h"

#include <string.h>

static bool same_torus_offset(const layout *a, const layout *b, int rank)
{
    const layout_node *torus = layout_torus(a), *other = layout_torus(b);
    if (!torus || !other)
        return torus == other;
    for (int i = 0; i < GREATER(torus->dimensions, other->dimensions); i++) {
        int in_a = a->nodes[a->host[rank]].at[i] - a->nodes[a->host[0]].at[i];
        int in_b = b->nodes[b->host[rank]].at[i] - b->nodes[b->host[0]].at[i];
        if (torus->at[i] != other->at[i] || (in_a - in_b) % torus->at[i] != 0)
            return false;
    }
    return true;
}

/* Whether the same ranks share each host and each group, behind equal links. */
static bool same_shape(const layout *a, const layout *b)
{
    int *twin = NEW_ARRAY(int, a->node_count);
    bool same = true;
    for (int rank = 0; rank < a->ranks && same; rank++) {
        int x = a->host[rank], y = b->host[rank];
        for (; same && x != a->top && y != b->top; x = a->nodes[x].parent, y = b->nodes[y].parent) {
            const layout_node *p = &a->nodes[x], *q = &b->nodes[y];
            same = (!twin[x] || twin[x] == y) && p->size == q->size && p->uplink.latency == q->uplink.latency &&
                   p->uplink.bandwidth == q->uplink.bandwidth;
            twin[x] = y;
        }
        same = same && x == a->top && y == b->top && same_torus_offset(a, b, rank);
    }
    free(twin);
    return same;
}

static int count_known(const topology *machine, const uint64_t *hosts, int ranks)
{
    int known = 0;
    for (int rank = 0; rank < ranks && machine; rank++)
        known += topology_find(machine, hosts[rank]) != NULL;
    return known;
}

static bool knows_any(const topology *machine, const uint64_t *hosts, int ranks)
{
    return machine && (topology_find(machine, hosts[0]) || count_known(machine, hosts, ranks) > 0);
}

static bool has_candidates(const rule_table *table)
{
    for (int i = 0; i < table->count; i++)
        if (table->rules[i].candidate_count > 0)
            return true;
    return false;
}

/* A platform often has invented host names. Hosts that it does not know at all stand in for the table's own. */
static layout *layout_if_covered(const rule_book *book, const rule_table *table, const uint64_t *hosts, int ranks)
{
    reason why;
    const topology *names = knows_any(book->machine, hosts, ranks) ? book->machine : NULL;
    if (!names && book->machine && (book->has_real_hosts || has_candidates(table)))
        return NULL;
    layout *actual = layout_new(names, hosts, ranks, &why);
    if (actual && table->spread != ANY_HOSTS && (actual->host_count == 1) != (table->spread == ONE_HOST)) {
        layout_free(actual);
        return NULL;
    }
    if (!actual || !table->hosts || (names && memcmp(hosts, table->hosts, ranks * sizeof *hosts) == 0))
        return actual;
    layout *studied = layout_new(names, table->hosts, ranks, &why);
    bool same = same_shape(actual, studied);
    layout_free(studied);
    if (same && names)
        return actual;
    layout_free(actual);
    return same ? layout_new(book->machine, table->hosts, ranks, &why) : NULL;
}

static void explain(const rule_book *book, const uint64_t *hosts, int ranks, reason *why)
{
    int unknown = book->machine ? ranks - count_known(book->machine, hosts, ranks) : 0;
    layout *flat = layout_new(NULL, hosts, ranks, why);
    int length = snprintf(why->text, sizeof why->text, "no rule covers this communicator's shape, on %d host%s",
                          flat->host_count, flat->host_count == 1 ? "" : "s");
    if (unknown > 0)
        snprintf(why->text + length, sizeof why->text - length,
                 "; the rules' topology lacks the hosts of %d of its ranks", unknown);
    layout_free(flat);
}

const rule_table *rules_cover(const rule_book *book, const collective *which, const uint64_t *hosts, int ranks,
                              layout **where, reason *why)
{
    for (const rule_table *table = book->tables; table < book->tables + book->count; table++)
        if (table_is_for(table, which, ranks) && (*where = layout_if_covered(book, table, hosts, ranks)))
            return table;
    explain(book, hosts, ranks, why);
    return NULL;
}
