#include "platform/import/remarks.h"

#include "platform/import/names.h"

enum { NAMES_SHOWN = 6 };

void remark(GPtrArray *remarks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(remarks, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void remark_on_names(GPtrArray *remarks, const char *subject, GPtrArray *names)
{
    if (names->len == 0)
        return;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, names, NULL, NULL);
    sort_naturally(sorted);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, NAMES_SHOWN); i++)
        g_string_append_printf(shown, "%s%s", i ? ", " : "", (const char *)sorted->pdata[i]);
    remark(remarks, "%s: %u (%s%s)", subject, names->len, shown->str, names->len > NAMES_SHOWN ? ", ..." : "");
}
