#include "output/grid.h"

#include <string.h>

grid grid_new(const char *alignment) { return (grid){alignment, g_ptr_array_new_with_free_func(g_free)}; }

void grid_take(grid *g, char *text) { g_ptr_array_add(g->cells, text); }

void grid_add(grid *g, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    grid_take(g, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void grid_add_all(grid *g, const char *const *texts)
{
    for (; *texts; texts++)
        grid_take(g, g_strdup(*texts));
}

void grid_print(grid *g, FILE *out)
{
    size_t columns = strlen(g->alignment);
    g_autofree long *widths = g_new0(long, columns);
    for (guint i = 0; i < g->cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], g_utf8_strlen(g->cells->pdata[i], -1));
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < g->cells->len; i++) {
        const char *text = g->cells->pdata[i];
        int padding = (int)(widths[i % columns] - g_utf8_strlen(text, -1));
        int before = g->alignment[i % columns] == 'r' ? padding : 0;
        g_string_append_printf(line, "%*s%s%*s  ", before, "", text, padding - before, "");
        if ((i + 1) % columns == 0) {
            fprintf(out, "%s\n", g_strchomp(line->str));
            g_string_truncate(line, 0);
        }
    }
    g_clear_pointer(&g->cells, g_ptr_array_unref);
}
