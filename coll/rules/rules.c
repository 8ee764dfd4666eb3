#include "rules/rules.h"
#include "collectives/catalog.h"

#include <string.h>

enum { MOST_RULED_RANKS = 1 << 24 };

static bool read_rule(rule_table *table, json_t *json, reason *why)
{
    json_int_t from = 0;
    const char *name;
    json_error_t error;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{s?I ss}", "from", &from, "algorithm", &name))
        return because(why, "%s; a size is {\"from\": BYTES, \"algorithm\": NAME}", error.text);
    if (table->count == 0 ? from != 0 : from <= table->rules[table->count - 1].from)
        return because(why, "\"from\": %lld is out of order; sizes start from 0 and rise", (long long)from);
    if (table->count > 0 && !collective_size_is_known(table->collective))
        return because(why, "not all ranks know the sizes of %s, so give it one algorithm", table->collective->name);
    bool library = strcmp(name, LIBRARY_ALGORITHM) == 0;
    rule *next = &table->rules[table->count++];
    *next = (rule){from, library ? NULL : name};
    return library || choice_parse(table->collective, name, &next->chosen, why);
}

static bool read_placement(rule_table *table, json_t *runs, const topology *machine, reason *why)
{
    table->hosts = NEW_ARRAY(uint64_t, table->ranks);
    int placed = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *host;
        json_int_t ranks;
        if (json_unpack(json_array_get(runs, i), "[sI!]", &host, &ranks) || ranks < 1)
            return because(why, "item %zu of \"placement\" is not [HOST, RANKS]", i + 1);
        if (machine && !topology_find(machine, text_key(host)))
            return because(why, "the topology does not list host '%.200s'", host);
        if (ranks > table->ranks - placed)
            return because(why, "\"placement\" holds more ranks than \"ranks\" says");
        while (ranks-- > 0)
            table->hosts[placed++] = text_key(host);
    }
    return (placed > 0 && placed == table->ranks) || because(why, "\"placement\" must hold as many ranks as \"ranks\"");
}

static bool read_table(rule_table *table, json_t *json, const topology *machine, reason *why)
{
    const char *name;
    json_int_t ranks = 0;
    json_t *placement = NULL, *sizes;
    json_error_t error;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{ss s?I s?o so}", "collective", &name, "ranks", &ranks, "placement",
                       &placement, "sizes", &sizes))
        return because(why, "%s", error.text);
    if (!(table->collective = catalog_find(name)) || !table->collective->call_mpi)
        return because(why, "the collective is '%.60s'; give one of MPI's that `collsim list` shows", name);
    if (json_object_get(json, "ranks") && (ranks < 1 || ranks > MOST_RULED_RANKS))
        return because(why, "\"ranks\" must be from 1 to %d; leave it out for any number", MOST_RULED_RANKS);
    table->ranks = (int)ranks;
    table->rules = NEW_ARRAY(rule, json_array_size(sizes));
    for (size_t i = 0; i < json_array_size(sizes); i++)
        if (!read_rule(table, json_array_get(sizes, i), why))
            return false;
    if (table->count == 0)
        return because(why, "\"sizes\" must list at least one algorithm");
    return !placement || read_placement(table, placement, machine, why);
}

static bool read_book(rule_book *book, reason *why)
{
    const char *format;
    int version;
    json_t *tables, *machine = NULL;
    json_error_t error;
    if (json_unpack(book->document, "{ss si}", "format", &format, "version", &version) ||
        strcmp(format, "coll-rules") != 0)
        return because(why, "these are not rules; make them with `collsim export DIR --to coll`");
    if (version != RULES_VERSION)
        return because(why, "rules version %d is unknown; this libcoll reads version %d", version, RULES_VERSION);
    if (json_unpack_ex(book->document, &error, JSON_STRICT, "{ss si so s?o}", "format", &format, "version", &version,
                       "tables", &tables, "topology", &machine))
        return because(why, "%s", error.text);
    if (!json_is_array(tables))
        return because(why, "\"tables\" must be a list");
    if (machine && !(book->machine = topology_from_json(machine, why)))
        return false;
    book->tables = NEW_ARRAY(rule_table, json_array_size(tables));
    for (size_t i = 0; i < json_array_size(tables); i++) {
        reason cause;
        if (!read_table(&book->tables[book->count++], json_array_get(tables, i), book->machine, &cause))
            return because(why, "table %d: %.200s", book->count, cause.text);
    }
    char *text = json_dumps(book->document, JSON_COMPACT);
    book->fingerprint = text_key(text) | 1;
    free(text);
    return true;
}

rule_book *rules_from_file(const char *path, reason *why)
{
    json_error_t error;
    reason cause;
    rule_book *book = NEW_ARRAY(rule_book, 1);
    book->document = read_json_file(path, &error);
    if (book->document && read_book(book, &cause))
        return book;
    if (!book->document && error.line > 0)
        because(why, "%.140s:%d: %s", path, error.line, error.text);
    else
        because(why, "%.110s: %.205s", path, book->document ? cause.text : error.text);
    rules_free(book);
    return NULL;
}

void rules_free(rule_book *book)
{
    if (!book)
        return;
    for (int i = 0; i < book->count; i++) {
        free(book->tables[i].hosts);
        free(book->tables[i].rules);
    }
    free(book->tables);
    topology_free(book->machine);
    json_decref(book->document);
    free(book);
}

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

/* A platform often has invented host names. Hosts that it does not know at all stand in for the table's own. */
static layout *layout_if_covered(const rule_table *table, const topology *machine, const uint64_t *hosts, int ranks)
{
    reason why;
    int known = 0;
    for (int rank = 0; rank < ranks && machine; rank++)
        known += topology_find(machine, hosts[rank]) != NULL;
    const topology *names = known > 0 ? machine : NULL;
    layout *actual = layout_new(names, hosts, ranks, &why);
    if (!actual || !table->hosts)
        return actual;
    layout *studied = layout_new(names, table->hosts, ranks, &why);
    bool same = same_shape(actual, studied);
    layout_free(studied);
    if (same && names)
        return actual;
    layout_free(actual);
    return same ? layout_new(machine, table->hosts, ranks, &why) : NULL;
}

const rule_table *rules_cover(const rule_book *book, const collective *which, const uint64_t *hosts, int ranks,
                              layout **where)
{
    for (const rule_table *table = book->tables; table < book->tables + book->count; table++)
        if (table_is_for(table, which, ranks) && (*where = layout_if_covered(table, book->machine, hosts, ranks)))
            return table;
    return NULL;
}
