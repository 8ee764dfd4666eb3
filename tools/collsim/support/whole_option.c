#include "support/whole_option.h"

#include "support/problem.h"

#include <string.h>

/* One of the two. */
typedef struct {
    int *narrow;
    gint64 *wide;
} target;

/* By name, since GLib gives the callbacks of a main group no data. */
static GHashTable *targets;

static gboolean take_decimal(const char *option, const char *text, gpointer data, GError **error)
{
    (void)data;
    const target *to = g_hash_table_lookup(targets, option + strlen("--"));
    gint64 number, most = to->wide ? G_MAXINT64 : G_MAXINT;
    if (!g_ascii_string_to_signed(text, 10, -most, most, &number, NULL))
        return bad_input(error, "%s takes a whole number, not '%s'", option, text);
    if (to->wide)
        *to->wide = number;
    else
        *to->narrow = (int)number;
    return true;
}

static GOptionEntry entry_for(const char *name, target to, const char *help, const char *placeholder)
{
    if (!targets)
        targets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(targets, (char *)name, g_memdup2(&to, sizeof to));
    return (GOptionEntry){name, 0, 0, G_OPTION_ARG_CALLBACK, take_decimal, help, placeholder};
}

GOptionEntry whole_option(const char *name, int *value, const char *help, const char *placeholder)
{
    return entry_for(name, (target){.narrow = value}, help, placeholder);
}

GOptionEntry wide_whole_option(const char *name, gint64 *value, const char *help, const char *placeholder)
{
    return entry_for(name, (target){.wide = value}, help, placeholder);
}
