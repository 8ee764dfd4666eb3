#include "platform/read/radical.h"

#include "support/pattern.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

static bool take_bound(const char **cursor, int *bound)
{
    int64_t number;
    *cursor += strspn(*cursor, " ");
    if (!text_take_number(cursor, INT32_MAX - 1, &number))
        return false;
    *cursor += strspn(*cursor, " ");
    *bound = (int)number;
    return true;
}

static bool take_range(const char **cursor, number_range *range)
{
    if (!take_bound(cursor, &range->first))
        return false;
    range->last = range->first;
    if (**cursor == '-') {
        ++*cursor;
        if (!take_bound(cursor, &range->last))
            return false;
    }
    return **cursor == ',' || **cursor == '\0';
}

static bool take_ranges(const char *text, GArray *ranges, GError **error)
{
    if (pattern_matches("(^|[^0-9])[1-9][0-9]{0,2},0[0-9]{2}($|[^0-9])", text))
        return bad_input(error, "'%.60s' may have a thousands separator; write 1024 for one number, 1,24 for two",
                         text);
    int64_t count = 0;
    const char *at = text;
    do {
        number_range range;
        if (!take_range(&at, &range))
            return bad_input(error, "'%.60s' is not a list of ranges below 2^31; write for example 0-15,20", text);
        if (range.last < range.first)
            return bad_input(error, "range %d-%d runs backwards; write %d-%d", range.first, range.last, range.last,
                             range.first);
        count += range.last - range.first + 1;
        if (count > MOST_HOSTS)
            return bad_input(error, "'%.60s' gives more than %d hosts, which is the limit", text, MOST_HOSTS);
        g_array_append_val(ranges, range);
    } while (*at++ == ',');
    return true;
}

GArray *radical_parse(const char *text, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(number_range));
    return take_ranges(plain, ranges, error) ? g_steal_pointer(&ranges) : NULL;
}

int64_t radical_count(const GArray *ranges)
{
    int64_t count = 0;
    for (guint i = 0; i < ranges->len; i++)
        count += g_array_index(ranges, number_range, i).last - g_array_index(ranges, number_range, i).first + 1;
    return count;
}

char *radical_text(const GArray *ranges)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < ranges->len; i++) {
        number_range range = g_array_index(ranges, number_range, i);
        g_string_append_printf(text, "%s%d", i ? "," : "", range.first);
        if (range.last > range.first)
            g_string_append_printf(text, "-%d", range.last);
    }
    return g_string_free(text, false);
}
