#include "export/rules_text.h"

#include "collectives/catalog.h"

#include <inttypes.h>

enum { LINE_WIDTH = 100, PRICE_DIGITS = 9 };

static void append_quoted(GString *out, const char *text)
{
    json_auto_t *string = json_string(text);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, quoted);
}

void rules_text_begin(GString *out, int version)
{
    g_string_append_printf(out, "{\"format\": \"coll-rules\", \"version\": %d,\n \"tables\": [", version);
}

static void append_placement(GString *out, const machine *m, const placement *p)
{
    size_t line = out->len;
    g_string_append(out, ",\n   \"placement\": [");
    for (int first = 0, end = 0; first < p->ranks; first = end) {
        while (end < p->ranks && p->host_of_rank[end] == p->host_of_rank[first])
            end++;
        bool wrap = out->len - line > LINE_WIDTH;
        line = wrap ? out->len : line;
        g_string_append(out, first == 0 ? "[" : wrap ? ",\n    [" : ", [");
        append_quoted(out, machine_host_name(m, p->host_of_rank[first]));
        g_string_append_printf(out, ", %d]", end - first);
    }
    g_string_append_c(out, ']');
}

static void append_candidate(GString *out, const rule_candidate *each)
{
    append_quoted(g_string_append(out, "\n     ["), each->name);
    g_string_append(out, ", [");
    for (int level = 0; level < each->found_on.count; level++)
        g_string_append_printf(out, "%s%d", level ? ", " : "", each->found_on.at[level]);
    g_string_append(out, "]]");
}

static void append_rule(GString *out, const rule *each)
{
    g_string_append_printf(out, "\n    {\"from\": %" PRId64 ", ", each->from);
    if (each->candidate_count == 0)
        append_quoted(g_string_append(out, "\"algorithm\": "), each->algorithm ? each->algorithm : LIBRARY_ALGORITHM);
    for (int i = 0; i < each->candidate_count; i++)
        append_candidate(g_string_append(out, i ? "," : "\"candidates\": ["), &each->candidates[i]);
    g_string_append(out, each->candidate_count ? "]}" : "}");
}

void rules_text_add_table(GString *out, const rule_table *table, const machine *m, const placement *placed)
{
    g_string_append_printf(out,
                           "%s\n  {\"collective\": \"%s\", \"ranks\": ", g_str_has_suffix(out->str, "[") ? "" : ",",
                           table->collective->name);
    if (table->least_ranks == table->most_ranks)
        g_string_append_printf(out, "%d", table->most_ranks);
    else if (table->most_ranks == 0)
        g_string_append_printf(out, "[%d, null]", table->least_ranks);
    else
        g_string_append_printf(out, "[%d, %d]", table->least_ranks, table->most_ranks);
    if (table->spread != ANY_HOSTS)
        g_string_append_printf(out, ", \"hosts\": \"%s\"", table->spread == ONE_HOST ? "one" : "several");
    for (int i = 0; i < table->count; i++)
        append_rule(g_string_append(out, i ? "," : ",\n   \"sizes\": ["), &table->rules[i]);
    g_string_append_c(out, ']');
    if (placed)
        append_placement(out, m, placed);
    g_string_append_c(out, '}');
}

void rules_text_end(GString *out, const char *topology_text, const rule_book *book)
{
    g_string_append(out, book->has_real_hosts ? "],\n \"real_hosts\": true,\n" : "],\n");
    if (book->refines)
        g_string_append(out, " \"refine\": true,\n");
    if (book->prices) {
        json_auto_t *json = price_list_to_json(book->prices);
        g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(PRICE_DIGITS));
        g_string_append_printf(out, " \"prices\": %s,\n", text);
    }
    g_autofree char *trimmed = g_strchomp(g_strdup(topology_text));
    g_string_append_printf(out, " \"topology\": %s}\n", trimmed);
}
