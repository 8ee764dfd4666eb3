#include "platform/read/hostlist.h"

#include "support/problem.h"
#include "support/text.h"

#include <inttypes.h>

enum { LONGEST_NAME = 1024, MOST_BRACKETS = 8, MOST_DIGITS = 18 };

char *hostlist_next_item(char **rest)
{
    char *item = *rest + strspn(*rest, ", "), *end = item;
    for (bool in_brackets = false; *end && (in_brackets || (*end != ',' && *end != ' ')); end++)
        in_brackets = *end == '[' || (in_brackets && *end != ']');
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return *item ? item : NULL;
}

typedef struct {
    int64_t first, last;
    int width; /* that of the first number as typed, so that leading zeros stay */
} padded_range;

static bool take_range(const char **cursor, padded_range *range)
{
    const char *at = *cursor + strspn(*cursor, " ");
    range->width = (int)strspn(at, G_CSET_DIGITS);
    if (range->width > MOST_DIGITS || !text_take_number(&at, INT64_MAX, &range->first))
        return false;
    range->last = range->first;
    at += strspn(at, " ");
    if (*at == '-') {
        at += 1 + strspn(at + 1, " ");
        if (!text_take_number(&at, INT64_MAX - 1, &range->last))
            return false;
    }
    *cursor = at + strspn(at, " ");
    return range->last >= range->first && (**cursor == ',' || **cursor == '\0');
}

typedef struct {
    GString *name; /* as far as it is known */
    hostlist_visitor *visit;
    void *data;
} expansion;

static bool expand(const expansion *e, const char *pattern, int brackets, GError **error)
{
    size_t literal = strcspn(pattern, "[");
    if (e->name->len + literal > LONGEST_NAME || brackets > MOST_BRACKETS)
        return bad_input(error, "a host name has more than %d bytes or %d ranges", LONGEST_NAME, MOST_BRACKETS);
    g_string_append_len(e->name, pattern, (gssize)literal);
    if (!pattern[literal])
        return e->visit(e->name->str, e->data, error);
    const char *inside = pattern + literal + 1, *close = strchr(inside, ']');
    if (!close)
        return bad_input(error, "a '[' is never closed; write for example n[01-16]");

    size_t stem = e->name->len;
    g_autofree char *typed = g_strndup(inside, close - inside);
    g_autofree char *ranges = text_plain(typed);
    const char *at = ranges;
    do {
        padded_range range;
        if (!take_range(&at, &range))
            return bad_input(error, "[%.60s] is not a list of rising ranges; write for example n[01-16,20]", ranges);
        for (int64_t number = range.first; number <= range.last; number++) {
            g_string_truncate(e->name, stem);
            g_string_append_printf(e->name, "%0*" PRId64, range.width, number);
            if (!expand(e, close + 1, brackets + 1, error))
                return false;
        }
    } while (*at++ == ',');
    return true;
}

bool hostlist_expand(const char *item, hostlist_visitor *visit, void *data, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    return expand(&(expansion){name, visit, data}, item, 0, error);
}
