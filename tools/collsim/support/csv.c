#include "support/csv.h"

#include "support/pattern.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#include <math.h>

/* Moves past the closing quote. */
static bool take_quoted(csv_cursor *cursor, GString *field)
{
    for (cursor->at++; *cursor->at; cursor->at++) {
        if (*cursor->at == '"') {
            cursor->at++;
            if (*cursor->at != '"')
                return true;
        }
        cursor->line += *cursor->at == '\n';
        g_string_append_c(field, *cursor->at);
    }
    return false;
}

static char *take_field(csv_cursor *cursor)
{
    g_autoptr(GString) field = g_string_new(NULL);
    cursor->at += strspn(cursor->at, " ");
    if (*cursor->at == '"' && !take_quoted(cursor, field))
        return NULL;
    const char ends[] = {cursor->separator, '\n', '\0'};
    size_t length = strcspn(cursor->at, ends);
    g_string_append_len(field, cursor->at, (gssize)length);
    cursor->at += length;
    return text_plain(field->str);
}

GPtrArray *csv_next_record(csv_cursor *cursor, GError **error)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    for (char end = cursor->separator; end == cursor->separator;) {
        char *field = take_field(cursor);
        if (!field) {
            bad_input(error, "a '\"' is never closed");
            return NULL;
        }
        g_ptr_array_add(fields, field);
        end = *cursor->at;
        if (end)
            cursor->at++;
    }
    cursor->line++;
    while (fields->len > 0 && !*(const char *)fields->pdata[fields->len - 1])
        g_ptr_array_remove_index(fields, fields->len - 1);
    return g_steal_pointer(&fields);
}

bool csv_whole_number(const char *text, int64_t *number, GError **error)
{
    if (pattern_matches("^\\d+[.,]\\d+e\\+?\\d+$", text))
        return bad_input(error, "'%.40s' may have lost digits; format the column as whole numbers", text);
    if (pattern_matches("^[1-9]\\d{0,2}[.,]000$", text))
        return bad_input(error, "'%s' has two readings; write it without a separator or decimals", text);
    g_auto(GStrv) plain = pattern_groups("^(\\d+)[.,]0+$", text);
    g_autoptr(GString) digits = g_string_new(plain ? plain[1] : text);
    if (pattern_matches("^[1-9]\\d{0,2}([., '])\\d{3}(\\1\\d{3})*$", digits->str)) {
        const char separator[] = {digits->str[strspn(digits->str, G_CSET_DIGITS)], '\0'};
        g_string_replace(digits, separator, "", 0);
    }
    return parse_size(digits->str, number, error);
}

bool csv_decimal_number(const char *text, double *number, GError **error)
{
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    *number = g_ascii_strtod(with_point, NULL);
    if (!pattern_matches("^[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?$", with_point) || !isfinite(*number))
        return bad_input(error, "'%.40s' is not a number; write it without a unit, as in 0.000012 or 1.2e-5", text);
    return true;
}

void csv_print_text(const char *text, FILE *out)
{
    const char *guard = *text && strchr("=+-@\t\r", *text) ? "'" : "";
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    fprintf(out, strpbrk(text, ",\"\r\n") ? "\"%s%s\"" : "%s%s", guard, quoted->str);
}
