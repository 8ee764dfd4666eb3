#include "platform/read/setting_values.h"

#include "platform/read/values.h"
#include "simgrid/costs.h"
#include "support/problem.h"
#include "support/quantity.h"
#include "support/text.h"
#include "support/units.h"

#include <inttypes.h>
#include <math.h>

static char *read_in_base_units(quantity_kind kind, const char *text, GError **error)
{
    quantity read;
    if (!quantity_parse(kind, text, &read, error))
        return NULL;
    if (read.value < 0 || (read.value == 0 && kind != QUANTITY_TIME)) {
        bad_input(error, "'%s' is impossible; give a value above zero", text);
        return NULL;
    }
    if (kind == QUANTITY_SPEED)
        return quantity_readable_text(&read);
    return *read.unit ? g_strdup_printf("%.15g", read.value) : g_strdup(read.number);
}

static char *read_piece_field(const char *text, setting_kind kind, GError **error)
{
    if (kind == RATES)
        return read_in_base_units(QUANTITY_BANDWIDTH, text, error);
    if (kind == OVERHEADS) {
        quantity read;
        return quantity_parse(QUANTITY_TIME, text, &read, error) ? g_strconcat(read.number, read.unit, NULL) : NULL;
    }
    double factor;
    g_autofree char *number = value_read_number(text, &factor, error);
    if (!number || factor >= 0)
        return g_steal_pointer(&number);
    bad_input(error, "factor %s is impossible; give one above zero", number);
    return NULL;
}

static bool append_piece(GString *pieces, const char *text, setting_kind kind, GError **error)
{
    static const char *const forms[] = {
        [FACTORS] = "BYTES:FACTOR", [OVERHEADS] = "BYTES:SECONDS:SECONDS_PER_BYTE", [RATES] = "BYTES:RATE"};
    g_auto(GStrv) fields = g_strsplit(text, ":", -1);
    guint count = g_strv_length(fields);
    int64_t from;
    if (count < 2)
        return bad_input(error, "'%.60s' is not %s; separate pieces with ';'", text, forms[kind]);
    if (!parse_size(fields[0], &from, error))
        return false;
    g_string_append_printf(pieces, "%s%" PRId64, pieces->len ? ";" : "", MIN(from, INT32_MAX));
    for (guint i = 1; i < count; i++) {
        g_autofree char *field = read_piece_field(fields[i], kind, error);
        if (!field)
            return false;
        g_string_append_printf(pieces, ":%s", field);
    }
    if (kind == OVERHEADS && count == 2) /* SimGrid would read past the end */
        g_string_append(pieces, ":0");
    return true;
}

static char *read_pieces(const char *text, setting_kind kind, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, ";", -1);
    g_autoptr(GString) pieces = g_string_new(NULL);
    int count = 0;
    for (char **item = items; *item; item++) {
        if (!*g_strstrip(*item))
            continue;
        if (!append_piece(pieces, *item, kind, error))
            return NULL;
        count++;
    }
    if (count <= MOST_PIECES)
        return g_strdup(pieces->str);
    bad_input(error, "it has %d pieces; give at most %d", count, MOST_PIECES);
    return NULL;
}

static char *read_number(const char *text, setting_kind kind, GError **error)
{
    double number;
    g_autofree char *checked = value_read_number(text, &number, error);
    if (checked && kind == POSITIVE && number <= 0)
        bad_input(error, "'%s' is impossible; give a value above zero", text);
    else if (checked && kind == INTEGER && (number != floor(number) || fabs(number) > INT32_MAX))
        bad_input(error, "'%s' is not a whole number below 2^31", text);
    else if (checked)
        return kind == INTEGER ? g_strdup_printf("%d", (int)number) : g_steal_pointer(&checked);
    return NULL;
}

char *setting_value_read(setting_kind kind, const char *choices, const char *typed, GError **error)
{
    g_autofree char *text = text_plain(typed);
    double index;
    int64_t bytes;
    switch (kind) {
    case CHOICE:
        return value_read_choice(text, choices, &index, error);
    case FLAG:
        return value_read_choice(text, "yes|no|on|off|true|false|1|0", &index, error);
    case BYTES:
        return parse_size(text, &bytes, error) ? g_strdup_printf("%" PRId64, MIN(bytes, INT32_MAX)) : NULL;
    case SECONDS:
        return read_in_base_units(QUANTITY_TIME, text, error);
    case BANDWIDTH:
        return read_in_base_units(QUANTITY_BANDWIDTH, text, error);
    case SPEED:
        return read_in_base_units(QUANTITY_SPEED, text, error);
    case FACTORS:
    case OVERHEADS:
        return read_pieces(text, kind, error);
    case RATES:
        return strchr(text, ':') ? read_pieces(text, kind, error) : read_in_base_units(QUANTITY_BANDWIDTH, text, error);
    case WORD:
        return g_steal_pointer(&text);
    default:
        return read_number(text, kind, error);
    }
}
