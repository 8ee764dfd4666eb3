#include "support/pattern.h"

static const GRegex *compiled(const char *pattern)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(known, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(known, (gpointer)pattern, regex);
    }
    return regex;
}

bool pattern_matches(const char *pattern, const char *text) { return g_regex_match(compiled(pattern), text, 0, NULL); }

GStrv pattern_groups(const char *pattern, const char *text)
{
    const GRegex *regex = compiled(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex) + 1;
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        groups[i] = g_strstrip(i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup(""));
    return groups;
}
