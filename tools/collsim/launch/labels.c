#include "launch/labels.h"

#include <stdbool.h>
#include <string.h>

#define OBJECT_START "{\""

/* NULL unless an object follows it. */
static char *label_of(const char *line)
{
    const char *object = strstr(line, OBJECT_START);
    return object && object > line ? g_strndup(line, object - line) : NULL;
}

/* Open MPI and MPICH label each piece that they read, even in the middle of a line. Their labels are in brackets. */
static char *without_inner_labels(const char *line, const char *label)
{
    GString *text = g_string_new(line + strlen(label));
    if (*label == '[')
        g_string_replace(text, label, "", 0);
    return g_string_free(g_string_prepend(text, label), false);
}

/* Slurm gives each piece a line of its own. */
char *labels_rejoin(GString *held, const char *line)
{
    g_autofree char *label = label_of(line);
    if (label) {
        g_string_assign(held, line);
    } else {
        label = label_of(held->str);
        if (!label || !g_str_has_prefix(line, label))
            return g_strdup(line);
        g_string_append(held, line + strlen(label));
    }
    char *whole = g_strchomp(without_inner_labels(held->str, label));
    if (g_str_has_suffix(whole, "}"))
        g_string_truncate(held, 0);
    else
        g_clear_pointer(&whole, g_free);
    return whole;
}
