#include "platform/write/xml.h"

#include "platform/read/document.h"
#include "platform/read/settings.h"

void xml_begin_platform(GString *out, double overhead)
{
    g_string_append(out, PLATFORM_PROLOGUE "<platform version=\"4.1\">\n");
    g_string_append(
        out, "  <!-- A smooth model with a cost per message, so that no message is free and no size is lucky. -->\n"
             "  <config>\n"
             "    <prop id=\"smpi/bw-factor\" value=\"0:1\"/>\n"
             "    <prop id=\"smpi/lat-factor\" value=\"0:1\"/>\n");
    for (int i = 0; overhead_keys[i]; i++)
        g_string_append_printf(out, "    <prop id=\"%s\" value=\"0:%.12g:0\"/>\n", overhead_keys[i], overhead);
    g_string_append(out, "  </config>\n");
}

void xml_append_quantity(GString *out, const char *name, const quantity *figure)
{
    g_autofree char *text = quantity_readable_text(figure);
    g_string_append_printf(out, " %s=\"%s\"", name, text);
}

void xml_append_number(GString *out, const char *name, quantity_kind kind, double value)
{
    quantity figure = {.kind = kind, .value = value};
    g_ascii_formatd(figure.number, sizeof figure.number, "%.6g", value);
    xml_append_quantity(out, name, &figure);
}
