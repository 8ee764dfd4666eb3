#include "rules/rules.h"

#include "base/json_file.h"
#include "collectives/catalog.h"

#include <string.h>

enum { MOST_RULED_RANKS = 1 << 24 };

static bool read_candidate(const collective *which, json_t *json, rule_candidate *read, reason *why)
{
    json_t *levels;
    if (json_unpack(json, "[so!]", &read->name, &levels) || !json_is_array(levels) ||
        json_array_size(levels) > MAX_LIST_LENGTH)
        return because(why, "a candidate is [NAME, [WIDTH, ...]], with up to %d widths", MAX_LIST_LENGTH);
    for (size_t i = 0; i < json_array_size(levels); i++) {
        json_int_t width = json_integer_value(json_array_get(levels, i));
        if (width < 1 || width > MOST_RULED_RANKS)
            return because(why, "the widths of %.100s must be from 1 to %d", read->name, MOST_RULED_RANKS);
        read->found_on.at[read->found_on.count++] = (int)width;
    }
    choice chosen;
    return choice_parse(which, read->name, &chosen, why);
}

static bool read_candidates(const collective *which, json_t *list, rule *next, reason *why)
{
    if (json_array_size(list) < 1 || json_array_size(list) > MOST_RULE_CANDIDATES)
        return because(why, "\"candidates\" must list 1 to %d", MOST_RULE_CANDIDATES);
    next->candidates = NEW_ARRAY(rule_candidate, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_candidate(which, json_array_get(list, i), &next->candidates[next->candidate_count++], why))
            return false;
    return true;
}

static bool read_rule(const rule_book *book, rule_table *table, json_t *json, reason *why)
{
    json_int_t from = 0;
    const char *name = NULL;
    json_t *candidates = NULL;
    json_error_t error;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{s?I s?s s?o}", "from", &from, "algorithm", &name, "candidates",
                       &candidates))
        return because(why, "%s; a size is {\"from\": BYTES, \"algorithm\": NAME}", error.text);
    if (!name == !candidates)
        return because(why, "a size is {\"from\": BYTES, \"algorithm\": NAME}, or has \"candidates\" for that name");
    if (table->count == 0 ? from != 0 : from <= table->rules[table->count - 1].from)
        return because(why, "\"from\": %lld is out of order; sizes start from 0 and rise", (long long)from);
    if (table->count > 0 && !collective_size_is_known(table->collective))
        return because(why, "not all ranks know the sizes of %s, so give it one algorithm", table->collective->name);
    rule *next = &table->rules[table->count++];
    *next = (rule){from, name && strcmp(name, LIBRARY_ALGORITHM) != 0 ? name : NULL};
    if (candidates && !(book->prices && book->machine))
        return because(why, "\"candidates\" are rated by the file's \"prices\" and \"topology\", which it lacks");
    if (candidates)
        return read_candidates(table->collective, candidates, next, why);
    return !next->algorithm || choice_parse(table->collective, name, &next->chosen, why);
}

static bool read_placement(rule_table *table, json_t *runs, const topology *machine, reason *why)
{
    if (table->least_ranks != table->most_ranks)
        return because(why, "\"placement\" must hold as many ranks as \"ranks\"");
    table->hosts = NEW_ARRAY(uint64_t, table->most_ranks);
    int placed = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *host;
        json_int_t ranks;
        if (json_unpack(json_array_get(runs, i), "[sI!]", &host, &ranks) || ranks < 1)
            return because(why, "item %zu of \"placement\" is not [HOST, RANKS]", i + 1);
        if (machine && !topology_find(machine, text_key(host)))
            return because(why, "the topology does not list host '%.200s'", host);
        if (ranks > table->most_ranks - placed)
            return because(why, "\"placement\" holds more ranks than \"ranks\" says");
        while (ranks-- > 0)
            table->hosts[placed++] = text_key(host);
    }
    return placed == table->most_ranks || because(why, "\"placement\" must hold as many ranks as \"ranks\"");
}

/* A number, or [LEAST, MOST] with null for no limit. */
static bool read_ranks(rule_table *table, const json_t *json, reason *why)
{
    const json_t *least = json_is_array(json) ? json_array_get(json, 0) : json;
    const json_t *most = json_is_array(json) ? json_array_get(json, 1) : json;
    json_int_t from = json ? json_integer_value(least) : 1;
    json_int_t to = !json || json_is_null(most) ? MOST_RULED_RANKS : json_integer_value(most);
    if (from < 1 || to < from || to > MOST_RULED_RANKS || json_array_size(json) > 2)
        return because(why, "\"ranks\" must be from 1 to %d, or [LEAST, MOST]; leave it out for any number",
                       MOST_RULED_RANKS);
    table->least_ranks = (int)from;
    table->most_ranks = (int)to;
    return true;
}

static bool read_table(const rule_book *book, rule_table *table, json_t *json, reason *why)
{
    const char *name, *hosts = NULL;
    json_t *ranks = NULL, *placement = NULL, *sizes;
    json_error_t error;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{ss s?o s?s s?o so}", "collective", &name, "ranks", &ranks, "hosts",
                       &hosts, "placement", &placement, "sizes", &sizes))
        return because(why, "%s", error.text);
    if (!(table->collective = catalog_find(name)) || !table->collective->call_mpi)
        return because(why, "the collective is '%.60s'; give one of MPI's that `collsim list` shows", name);
    if (hosts && strcmp(hosts, "one") != 0 && strcmp(hosts, "several") != 0)
        return because(why, "\"hosts\" is '%.60s'; give \"one\" or \"several\", or leave it out", hosts);
    table->spread = !hosts ? ANY_HOSTS : strcmp(hosts, "one") == 0 ? ONE_HOST : SEVERAL_HOSTS;
    if (!read_ranks(table, ranks, why))
        return false;
    table->rules = NEW_ARRAY(rule, json_array_size(sizes));
    for (size_t i = 0; i < json_array_size(sizes); i++)
        if (!read_rule(book, table, json_array_get(sizes, i), why))
            return false;
    if (table->count == 0)
        return because(why, "\"sizes\" must list at least one algorithm");
    return !placement || read_placement(table, placement, book->machine, why);
}

static bool read_book(rule_book *book, reason *why)
{
    const char *format;
    int version, has_real_hosts = false, refines = false;
    json_t *tables, *machine = NULL, *prices = NULL;
    json_error_t error;
    if (json_unpack(book->document, "{ss si}", "format", &format, "version", &version) ||
        strcmp(format, "coll-rules") != 0)
        return because(why, "these are not rules; make them with `collsim tune` or `collsim export DIR --to coll`");
    if (version < FIXED_RULES_VERSION || version > RULES_VERSION)
        return because(why, "rules version %d is unknown; this libcoll reads up to version %d", version, RULES_VERSION);
    if (json_unpack_ex(book->document, &error, JSON_STRICT, "{ss si so s?o s?o s?b s?b}", "format", &format, "version",
                       &version, "tables", &tables, "topology", &machine, "prices", &prices, "real_hosts",
                       &has_real_hosts, "refine", &refines))
        return because(why, "%s", error.text);
    if (!json_is_array(tables))
        return because(why, "\"tables\" must be a list");
    if (machine && !(book->machine = topology_from_json(machine, why)))
        return false;
    book->has_real_hosts = has_real_hosts;
    book->refines = refines;
    book->prices = prices ? NEW_ARRAY(price_list, 1) : NULL;
    if (prices && !price_list_from_json(prices, book->prices, why))
        return false;
    book->tables = NEW_ARRAY(rule_table, json_array_size(tables));
    for (size_t i = 0; i < json_array_size(tables); i++) {
        reason cause;
        if (!read_table(book, &book->tables[book->count++], json_array_get(tables, i), &cause))
            return because(why, "table %d: %.200s", book->count, cause.text);
    }
    char *text = json_dumps(book->document, JSON_COMPACT);
    book->fingerprint = text_key(text) | 1;
    free(text);
    return true;
}

rule_book *rules_from_file(const char *path, reason *why)
{
    reason cause;
    rule_book *book = NEW_ARRAY(rule_book, 1);
    book->document = json_file_read(path, why);
    if (book->document && read_book(book, &cause))
        return book;
    if (book->document)
        because_in(why, path, cause.text);
    rules_free(book);
    return NULL;
}

void rules_trim(rule_book *book)
{
    json_t *tables = json_object_get(book->document, "tables");
    for (size_t i = 0; i < json_array_size(tables); i++)
        json_object_del(json_array_get(tables, i), "placement");
    json_object_del(book->document, "topology");
}

void rules_free(rule_book *book)
{
    if (!book)
        return;
    for (int i = 0; i < book->count; i++) {
        for (int size = 0; size < book->tables[i].count; size++)
            free(book->tables[i].rules[size].candidates);
        free(book->tables[i].hosts);
        free(book->tables[i].rules);
    }
    free(book->tables);
    if (book->prices)
        price_list_clear(book->prices);
    free(book->prices);
    topology_free(book->machine);
    json_decref(book->document);
    free(book);
}
