#include "report/shell_line.h"

#include "support/text.h"

#include <string.h>

enum { COMMAND_WIDTH = 100 };

void shell_add(GString *command, const char *word)
{
    g_autofree char *quoted = text_shell_word(word);
    const char *line = strrchr(command->str, '\n');
    bool fits = strlen(line ? line : command->str) + strlen(quoted) < COMMAND_WIDTH;
    g_string_append(g_string_append(command, fits ? " " : " \\\n    "), quoted);
}

void shell_add_all(GString *command, char *const *words)
{
    for (; words && *words; words++)
        shell_add(command, *words);
}

void shell_add_printf(GString *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *word = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    shell_add(command, word);
}

void shell_add_list(GString *command, const char *option, const GArray *values)
{
    g_autoptr(GString) word = g_string_new(option);
    for (guint i = 0; i < values->len; i++)
        g_string_append_printf(word, "%s%" G_GINT64_FORMAT, i ? "," : "=", g_array_index(values, int64_t, i));
    shell_add(command, word->str);
}
