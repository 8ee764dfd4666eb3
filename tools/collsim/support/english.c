#include "support/english.h"

char *plural_of(const char *noun)
{
    if (g_str_has_suffix(noun, "chassis"))
        return g_strdup(noun);
    return g_strconcat(noun, g_str_has_suffix(noun, "ch") || g_str_has_suffix(noun, "s") ? "es" : "s", NULL);
}

char *counted(int64_t count, const char *noun)
{
    g_autofree char *plural = plural_of(noun);
    return g_strdup_printf("%" G_GINT64_FORMAT " %s", count, count == 1 ? noun : plural);
}

void append_counted(GString *text, int64_t count, const char *noun) { append_taken(text, counted(count, noun)); }

char *phrase_list_text(const GPtrArray *phrases)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < phrases->len; i++)
        g_string_append(g_string_append(text, i == 0 ? "" : i + 1 < phrases->len ? ", " : " and "), phrases->pdata[i]);
    return g_string_free(text, false);
}

void append_taken(GString *text, char *phrase)
{
    g_string_append(text, phrase);
    g_free(phrase);
}
