#include "report/tables.h"

#include <string.h>

/* A longer label may wrap, or it would cover a phone's screen. */
enum { LONGEST_UNBROKEN_LABEL = 12 };

void table_begin(page *p, const char *kind, const char *caption)
{
    page_add(p, "<p class=\"caption\">%s</p>\n<div class=\"scroll %s\"><table>\n<thead><tr>", caption, kind);
}

void table_title(page *p, const char *title, bool is_numeric)
{
    page_add(p, is_numeric ? "<th class=\"n\">%s" : "<th>%s", title);
}

void table_titles(page *p, const char *titles)
{
    g_auto(GStrv) each = g_strsplit(titles, "|", -1);
    for (char **title = each; *title; title++)
        table_title(p, *title + (**title == '>'), **title == '>');
}

void table_body(page *p) { page_add(p, "\n<tbody>"); }
void table_end(page *p) { page_add(p, "\n</table></div>\n"); }

void table_with_titles(page *p, const char *caption, const char *titles)
{
    table_begin(p, "", caption);
    table_titles(p, titles);
    table_body(p);
}

void table_row(page *p, char *label)
{
    bool is_short = g_utf8_strlen(label, -1) <= LONGEST_UNBROKEN_LABEL;
    page_take(p, is_short ? "\n<tr><th scope=\"row\" class=\"short\">%s" : "\n<tr><th scope=\"row\">%s", label);
}

void table_number(page *p, char *text) { page_take(p, "<td class=\"n\">%s", text); }

static char *label_of(char *const *row, guint label_columns)
{
    GString *label = g_string_new(NULL);
    for (guint column = 0; column < label_columns; column++) {
        g_autoptr(GString) part = g_string_new(row[column]);
        g_string_replace(part, " ", "\u00a0", 0);
        g_string_append(g_string_append(label, column ? ", " : ""), part->str);
    }
    return g_string_free(label, false);
}

void table_of_grid(page *p, const char *caption, const char *alignment, GPtrArray *cells, guint label_columns)
{
    guint columns = (guint)strlen(alignment);
    char **titles = (char **)cells->pdata;
    g_autofree char *corner = label_of(titles, label_columns);
    table_begin(p, "", caption);
    table_title(p, corner, false);
    for (guint column = label_columns; column < columns; column++)
        table_title(p, titles[column], alignment[column] == 'r');
    table_body(p);
    for (char **row = titles + columns; row < titles + cells->len; row += columns) {
        table_row(p, label_of(row, label_columns));
        for (guint column = label_columns; column < columns; column++)
            page_add(p, alignment[column] == 'r' ? "<td class=\"n\">%s" : "<td>%s", row[column]);
    }
    table_end(p);
    g_ptr_array_unref(cells);
}
