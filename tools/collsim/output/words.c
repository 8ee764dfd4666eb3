#include "output/words.h"

enum { LINE_WIDTH = 110 };

static void print_wrapped(const char *label, const char *text, FILE *out)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    long column = fprintf(out, "  %s:", label);
    for (char **word = words; *word; word++) {
        long length = 1 + g_utf8_strlen(*word, -1);
        if (column + length > LINE_WIDTH)
            column = fprintf(out, "\n     ") - 1;
        fprintf(out, " %s", *word);
        column += length;
    }
    fputc('\n', out);
}

void print_picks(const GPtrArray *picks, known_terms *known, FILE *out)
{
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < picks->len; i++) {
        const pick *each = picks->pdata[i];
        g_autofree char *title = pick_title(picks, each);
        fputs(i ? "" : "\nWhat the winners do\n", out);
        print_wrapped(title, each->words, out);
        g_string_append_printf(said, "%s %s\n", each->name, each->words);
    }
    const char *heading = "Terms\n";
    for (const term *t; (t = next_new_term(said->str, known)); heading = "") {
        fputs(heading, out);
        print_wrapped(t->name, t->meaning, out);
    }
}
