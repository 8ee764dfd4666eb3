#include "support/quantity.h"

#include "support/problem.h"
#include "support/text.h"

#include <errno.h>
#include <math.h>

static const struct {
    const char *noun, *example;
} kinds[] = {
    [QUANTITY_BANDWIDTH] = {"bandwidth", "125MBps or 10Gbps"},
    [QUANTITY_TIME] = {"time", "50us or 1.5ms"},
    [QUANTITY_SPEED] = {"speed", "1Gf"},
    [QUANTITY_SIZE] = {"size", "8, 4KiB or 1MB"},
};

enum { MOST_PADDING = 9 }; /* zeros that moving the decimal point may add, before an exponent reads better */

static const char *skip_digits(const char *at) { return at + strspn(at, G_CSET_DIGITS); }

static bool starts_group(const char *at, char mark)
{
    return *at == mark && skip_digits(at + 1) == at + 1 + DIGITS_IN_A_GROUP;
}

/* A single comma is no mark of thousands, since it may as well be a decimal one. */
static bool is_mark_of_thousands(const char *at)
{
    if (!*at || !strchr(" _',", *at) || !starts_group(at, *at))
        return false;
    char after_group = at[1 + DIGITS_IN_A_GROUP];
    return *at != ',' || after_group == ',' || after_group == '.';
}

/* Copies the number that starts `text` in C's syntax, and gives what follows it. Digits may be grouped. */
static const char *take_number(const char *text, GString *number)
{
    const char *digits = text + (*text == '-' || *text == '+'), *at = skip_digits(digits);
    g_string_append_len(number, text, at - text);
    bool has_digits = at > digits;
    if (has_digits && at - digits <= DIGITS_IN_A_GROUP && is_mark_of_thousands(at))
        for (char mark = *at; starts_group(at, mark); at += 1 + DIGITS_IN_A_GROUP)
            g_string_append_len(number, at + 1, DIGITS_IN_A_GROUP);
    const char *end = at;
    if (*end == '.') {
        has_digits |= g_ascii_isdigit(end[1]);
        end = skip_digits(end + 1);
    }
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        if (g_ascii_isdigit(*exponent))
            end = skip_digits(exponent);
    }
    g_string_append_len(number, at, end - at);
    return has_digits ? end : NULL;
}

bool quantity_parse(quantity_kind kind, const char *text, quantity *read, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_autoptr(GString) number = g_string_new(NULL);
    const char *rest = take_number(plain, number);
    if (!rest || number->len > QUANTITY_LONGEST_NUMBER)
        return bad_input(error, "'%.90s' is not a %s; write for example %s", plain, kinds[kind].noun,
                         kinds[kind].example);
    if (*rest == ',' && g_ascii_isdigit(rest[1]))
        return bad_input(error, "'%s' may mean %s.%s or %s%s; write one of them", plain, number->str, rest + 1,
                         number->str, rest + 1);

    g_autoptr(GString) unit = g_string_new(rest);
    g_string_replace(unit, " ", "", 0);
    unit_readings found = unit_read(kind, unit->str);
    if (found.count == 0)
        return bad_input(error, "'%.90s' has no unit of %s that is known; write for example %s", plain,
                         kinds[kind].noun, kinds[kind].example);
    if (found.count == 2)
        return bad_input(error, "'%s' may mean %s%s%s or %s%s%s; write one of them", plain, number->str,
                         found.each[0].name, kind == QUANTITY_BANDWIDTH ? " (bytes)" : "", number->str,
                         found.each[1].name, kind == QUANTITY_BANDWIDTH ? " (bits)" : "");

    *read = (quantity){.kind = kind, .value = g_ascii_strtod(number->str, NULL) * found.each[0].scale};
    if (errno == ERANGE || (read->value != 0 && !isnormal(read->value)))
        return bad_input(error, "'%s' is out of range for a %s", plain, kinds[kind].noun);
    g_strlcpy(read->number, number->str, sizeof read->number);
    g_strlcpy(read->unit, found.each[0].name, sizeof read->unit);
    read->respelled = !g_str_has_prefix(text, read->number) || !g_str_equal(text + number->len, read->unit);
    return true;
}

char *quantity_text(const quantity *read)
{
    return g_strconcat(read->number, *read->unit ? read->unit : unit_base(read->kind), NULL);
}

/* A number above zero, as 0.DIGITS times ten to the power `*point`, with no zero at either end of the digits. */
static GString *significant_digits(const char *number, int *point)
{
    const char *mantissa = number + (*number == '+'), *exponent = mantissa + strcspn(mantissa, "eE");
    GString *digits = g_string_new_len(mantissa, exponent - mantissa);
    g_string_replace(digits, ".", "", 0);
    int leading_zeros = (int)strspn(digits->str, "0");
    g_string_erase(digits, 0, leading_zeros);
    while (digits->str[digits->len - 1] == '0')
        g_string_truncate(digits, digits->len - 1);
    *point = (int)strcspn(mantissa, ".eE") - leading_zeros;
    if (*exponent)
        *point += (int)strtol(exponent + 1, NULL, 10);
    return digits;
}

/* Puts the decimal point after that many digits, with the zeros that this needs. */
static void place_point(GString *digits, int point)
{
    for (; point < 1; point++)
        g_string_prepend_c(digits, '0');
    while ((int)digits->len < point)
        g_string_append_c(digits, '0');
    if ((int)digits->len > point)
        g_string_insert_c(digits, point, '.');
}

char *quantity_readable_text(const quantity *read)
{
    if (*read->unit || read->value < 0)
        return quantity_text(read);
    if (read->value == 0)
        return g_strconcat("0", unit_base(read->kind), NULL);
    int point;
    g_autoptr(GString) digits = significant_digits(read->number, &point);
    int thousands = (int)floor((point - 1) / (double)DIGITS_IN_A_GROUP);
    unit_reading unit = unit_near(read->kind, &thousands);
    point -= DIGITS_IN_A_GROUP * thousands;
    if (ABS(point) > MOST_PADDING)
        return quantity_text(read);
    place_point(digits, point);
    return digits->len > QUANTITY_LONGEST_NUMBER ? quantity_text(read) : g_strconcat(digits->str, unit.name, NULL);
}
