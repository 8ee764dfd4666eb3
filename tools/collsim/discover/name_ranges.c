#include "discover/name_ranges.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_DIGITS = 9 };

/* A name around its last number. */
typedef struct {
    const char *name, *suffix;
    int prefix_length, digits;
    long number;
} numbered;

static numbered take_apart(const char *name)
{
    int end = (int)strlen(name);
    while (end > 0 && !g_ascii_isdigit(name[end - 1]))
        end--;
    int start = end;
    while (start > 0 && end - start < MOST_DIGITS && g_ascii_isdigit(name[start - 1]))
        start--;
    return (numbered){name, name + end, start, end - start, end ? strtol(name + start, NULL, 10) : 0};
}

static int compare_stems(numbered a, numbered b)
{
    if (a.prefix_length != b.prefix_length)
        return a.prefix_length - b.prefix_length;
    int order = strncmp(a.name, b.name, a.prefix_length);
    order = order ? order : strcmp(a.suffix, b.suffix);
    return order ? order : (a.digits > 0) - (b.digits > 0);
}

static int by_name(const void *first, const void *second)
{
    numbered a = take_apart(*(char *const *)first), b = take_apart(*(char *const *)second);
    int order = compare_stems(a, b);
    order = order ? order : a.digits - b.digits;
    return order ? order : COMPARE(a.number, b.number);
}

static bool follows(numbered next, numbered last)
{
    return next.number == last.number + 1 && (next.digits == last.digits || next.name[next.prefix_length] != '0');
}

static void append_number(GString *out, numbered n) { g_string_append_len(out, n.name + n.prefix_length, n.digits); }

/* The names share a stem. */
static void append_ranges(GString *out, char *const *names, guint count)
{
    numbered stem = take_apart(names[0]);
    g_string_append_printf(out, "%.*s[", stem.prefix_length, stem.name);
    for (guint first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && follows(take_apart(names[last + 1]), take_apart(names[last])))
            last++;
        append_number(out, take_apart(names[first]));
        if (last > first)
            append_number(g_string_append_c(out, '-'), take_apart(names[last]));
        g_string_append_c(out, last + 1 < count ? ',' : ']');
    }
    g_string_append(out, stem.suffix);
}

char *name_ranges(GPtrArray *names, int longest)
{
    g_ptr_array_sort(names, by_name);
    char *const *sorted = (char *const *)names->pdata;
    GString *out = g_string_new(NULL);
    for (guint first = 0, end = 0; first < names->len; first = end) {
        while (end < names->len && compare_stems(take_apart(sorted[first]), take_apart(sorted[end])) == 0)
            end++;
        if (first)
            g_string_append_c(out, ',');
        if (end - first == 1)
            g_string_append(out, sorted[first]);
        else
            append_ranges(out, sorted + first, end - first);
    }
    if (g_utf8_strlen(out->str, -1) > longest)
        g_string_append(g_string_truncate(out, g_utf8_offset_to_pointer(out->str, longest) - out->str), "...");
    return g_string_free(out, false);
}
