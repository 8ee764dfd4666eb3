#include "platform/read/findings.h"

#include "support/problem.h"

enum { MOST_NOTES_OF_A_KIND = 3 };

typedef struct {
    const char *format;
    char *texts[MOST_NOTES_OF_A_KIND];
    int count;
} note_kind;

typedef struct {
    file_line at;
    char *text; /* "file:line: cause; cure" */
} fault;

static void clear_fault(gpointer f) { g_free(((fault *)f)->text); }

static void clear_kind(gpointer kind)
{
    for (int i = 0; i < MOST_NOTES_OF_A_KIND; i++)
        g_free(((note_kind *)kind)->texts[i]);
}

findings *findings_new(void)
{
    findings *found = g_new0(findings, 1);
    found->errors = g_array_new(false, false, sizeof(fault));
    g_array_set_clear_func(found->errors, clear_fault);
    found->notes = g_array_new(false, true, sizeof(note_kind));
    g_array_set_clear_func(found->notes, clear_kind);
    return found;
}

void findings_free(findings *found)
{
    g_array_unref(found->errors);
    g_array_unref(found->notes);
    g_free(found);
}

G_GNUC_PRINTF(2, 0) static char *describe(file_line at, const char *format, va_list arguments)
{
    GString *text = g_string_new(NULL);
    if (at.file)
        g_string_printf(text, "%s:%d: ", at.file, at.line);
    g_string_append_vprintf(text, format, arguments);
    return g_string_free(text, false);
}

void found_error(findings *found, file_line at, const char *format, ...)
{
    if (++found->error_count > MOST_ERRORS_KEPT)
        return;
    va_list arguments;
    va_start(arguments, format);
    fault added = {at, describe(at, format, arguments)};
    va_end(arguments);
    guint index = found->errors->len;
    const fault *all = (const void *)found->errors->data;
    while (index > 0 && all[index - 1].at.file == at.file && all[index - 1].at.line > at.line)
        index--;
    g_array_insert_val(found->errors, index, added);
}

void found_note(findings *found, file_line at, const char *format, ...)
{
    guint index = 0;
    while (index < found->notes->len && g_array_index(found->notes, note_kind, index).format != format)
        index++;
    if (index == found->notes->len)
        g_array_append_val(found->notes, (note_kind){.format = format});
    note_kind *kind = &g_array_index(found->notes, note_kind, index);
    va_list arguments;
    va_start(arguments, format);
    if (kind->count < MOST_NOTES_OF_A_KIND)
        kind->texts[kind->count] = describe(at, format, arguments);
    kind->count++;
    va_end(arguments);
}

void findings_print_notes(const findings *found)
{
    for (guint index = 0; index < found->notes->len; index++) {
        const note_kind *kind = &g_array_index(found->notes, note_kind, index);
        for (int i = 0; i < MIN(kind->count, MOST_NOTES_OF_A_KIND); i++)
            if (i == MOST_NOTES_OF_A_KIND - 1 && kind->count > MOST_NOTES_OF_A_KIND)
                note("%s (and %d more like it)", kind->texts[i], kind->count - MOST_NOTES_OF_A_KIND);
            else
                note("%s", kind->texts[i]);
    }
}

bool findings_are_clear(const findings *found, int most, GError **error)
{
    if (!found->error_count)
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    int shown = MIN(most, (int)found->errors->len);
    for (int i = 0; i < shown; i++)
        g_string_append_printf(text, "%s%s", i ? "\ncollsim: " : "", g_array_index(found->errors, fault, i).text);
    if (shown < found->error_count)
        g_string_append_printf(text, "\ncollsim: and %d more errors%s", found->error_count - shown,
                               shown < (int)found->errors->len ? "; `collsim platform check` lists them" : "");
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    return bad_input(error, "%s", valid);
}
