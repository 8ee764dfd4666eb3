#include "support/units.h"

#include "support/problem.h"
#include "support/quantity.h"
#include "support/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* The least numbers that are printed as 1 and as 1000 with three digits, and as 1000 with four. */
static const double ROUNDS_TO_1 = 0.9995, ROUNDS_TO_1000 = 999.5, FOUR_DIGITS_ROUND_TO_1000 = 999.95;

static const double LARGEST_SIZE = 0x1p50; /* 1 PiB */

bool parse_size(const char *text, int64_t *bytes, GError **error)
{
    quantity size;
    if (!quantity_parse(QUANTITY_SIZE, text, &size, error))
        return false;
    if (size.value < 0 || size.value > LARGEST_SIZE)
        return bad_input(error, "size '%s' is not between 0 and 1PiB", text);
    if (g_str_has_suffix(size.unit, "bit"))
        return bad_input(error, "size '%s' may mean bits or bytes; write bytes with a capital B", text);
    *bytes = llround(size.value);
    if (fabs(size.value - (double)*bytes) > size.value * 2 * DBL_EPSILON)
        return bad_input(error, "size '%s' is not a whole number of bytes", text);
    return true;
}

bool check_decimal_point(const char *text, GError **error)
{
    int digits = (int)strspn(text, G_CSET_DIGITS);
    const char *point = text + digits;
    bool starts_as_thousands = digits >= 1 && digits <= DIGITS_IN_A_GROUP && *text != '0' && *point == '.';
    if (starts_as_thousands && strspn(point + 1, G_CSET_DIGITS) == DIGITS_IN_A_GROUP && !point[1 + DIGITS_IN_A_GROUP])
        return bad_input(error, "'%s' may have a decimal point or mean %.*s%s; write it without a point", text, digits,
                         text, point + 1);
    return true;
}

bool parse_listed_size(const char *text, int64_t *bytes, GError **error)
{
    return check_decimal_point(text, error) && parse_size(text, bytes, error);
}

bool parse_bandwidth(const char *text, double *bytes_per_s, GError **error)
{
    quantity rate;
    if (!quantity_parse(QUANTITY_BANDWIDTH, text, &rate, error))
        return false;
    *bytes_per_s = rate.value;
    return rate.value > 0 || bad_input(error, "bandwidth '%s' must be above zero", text);
}

bool parse_duration(const char *text, double *seconds, GError **error)
{
    quantity time;
    if (!quantity_parse(QUANTITY_TIME, text, &time, error))
        return false;
    *seconds = time.value;
    return time.value >= 0 || bad_input(error, "time '%s' must not be negative", text);
}

static bool parse_count(const char *text, int64_t *count, GError **error)
{
    if (text_is_number(text, MOST_RANKS, count) && *count > 0)
        return true;
    return bad_input(error, "'%s' is not a count from 1 to %d; write for example 16, 4,8,12 or 2..64", text,
                     MOST_RANKS);
}

typedef bool item_parser(const char *text, int64_t *value, GError **error);

static void append_new(GArray *list, GHashTable *seen, int64_t value)
{
    if (g_hash_table_add(seen, g_memdup2(&value, sizeof value)))
        g_array_append_val(list, value);
}

static bool append_range(GArray *list, GHashTable *seen, const char *item, item_parser *parse, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(item, "..", 2);
    int64_t first, last;
    if (!*item)
        return bad_input(error, "the list has an empty item; remove the extra comma");
    if (!parse(g_strstrip(ends[0]), &first, error) || !parse(g_strstrip(ends[ends[1] != NULL]), &last, error))
        return false;
    if (first > last)
        return bad_input(error, "range '%s' runs backwards; write %s..%s", item, ends[1], ends[0]);
    for (int64_t value = first; value < last; value = MAX(1, 2 * value))
        append_new(list, seen, value);
    append_new(list, seen, last);
    return true;
}

/* As "128 256" may, but not "1 024". */
static bool may_be_two_numbers(const char *item)
{
    return g_regex_match_simple("[0-9] +[1-9]", item, 0, 0) && !g_regex_match_simple("[0-9] 0[0-9]", item, 0, 0);
}

static GArray *parse_list(const char *text, item_parser *parse, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_auto(GStrv) items = g_strsplit(plain, ",", -1);
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    bool good = *items || bad_input(error, "the list is empty");
    for (char **item = items; good && *item; item++) {
        g_strstrip(*item);
        if (item > items && (*item)[0] == '0' && g_ascii_isdigit((*item)[1]))
            good = bad_input(error, "'%s,%s' may be one number or two; a comma separates items, so write %s%s",
                             item[-1], *item, item[-1], *item);
        else if (may_be_two_numbers(*item))
            good = bad_input(error, "'%s' may be one number or several; put commas between items, and no space in one",
                             *item);
        else
            good = append_range(list, seen, *item, parse, error);
    }
    return good ? g_steal_pointer(&list) : NULL;
}

GArray *parse_size_list(const char *text, GError **error) { return parse_list(text, parse_listed_size, error); }

GArray *parse_count_list(const char *text, GError **error) { return parse_list(text, parse_count, error); }

char *format_size(int64_t bytes)
{
    static const struct {
        const char *name;
        int64_t bytes;
    } units[] = {{"TiB", 1LL << 40}, {"GiB", 1 << 30}, {"GB", 1000000000}, {"MiB", 1 << 20},
                 {"MB", 1000000},    {"KiB", 1 << 10}, {"kB", 1000}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (bytes && bytes % units[i].bytes == 0)
            return g_strdup_printf("%" PRId64 " %s", bytes / units[i].bytes, units[i].name);
    return g_strdup_printf("%" PRId64 " B", bytes);
}

char *format_amount(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    return g_strdup_printf(bytes < ROUNDS_TO_1000 ? "%.3g %s" : "%.0f %s", bytes, units[unit]);
}

char *format_duration(double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds != 0 && fabs(seconds) < ROUNDS_TO_1 && unit + 1 < G_N_ELEMENTS(units); unit++)
        seconds *= 1000;
    return g_strdup_printf(fabs(seconds) < ROUNDS_TO_1000 ? "%.3g %s" : "%.0f %s", seconds, units[unit]);
}

char *format_bandwidth(double bytes_per_s)
{
    static const char *const units[] = {"Bps", "kBps", "MBps", "GBps", "TBps", "PBps"};
    size_t unit = 0;
    for (; bytes_per_s >= FOUR_DIGITS_ROUND_TO_1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes_per_s /= 1000;
    return g_strdup_printf("%.4g %s", bytes_per_s, units[unit]);
}
