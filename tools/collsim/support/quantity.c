#include "support/quantity.h"

#include "support/problem.h"
#include "support/text.h"

#include <errno.h>
#include <math.h>

static const struct {
    const char *noun, *example, *base_unit;
} kinds[] = {
    [QUANTITY_BANDWIDTH] = {"bandwidth", "125MBps or 10Gbps", "Bps"},
    [QUANTITY_TIME] = {"time", "50us or 1.5ms", "s"},
    [QUANTITY_SPEED] = {"speed", "1Gf", "f"},
    [QUANTITY_SIZE] = {"size", "8, 4KiB or 1MB", "B"},
};

enum { PREFIXES = 9 };
static const char *const decimal_prefixes[PREFIXES] = {"", "k", "M", "G", "T", "P", "E", "Z", "Y"};
static const char *const binary_prefixes[PREFIXES] = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "Zi", "Yi"};
static const char *const long_prefixes[PREFIXES] = {"", "kilo", "mega", "giga", "tera", "peta", "exa", "zeta", "yotta"};

static const struct {
    const char *unit, *other_names;
    double seconds;
} time_units[] = {
    {"s", "sec|secs|second|seconds", 1},
    {"ms", "msec|msecs|millisecond|milliseconds", 1e-3},
    {"us", "µs|μs|usec|usecs|µsec|μsec|microsecond|microseconds", 1e-6},
    {"ns", "nsec|nsecs|nanosecond|nanoseconds", 1e-9},
    {"ps", "psec|picosecond|picoseconds", 1e-12},
    {"m", "min|mins|minute|minutes", 60},
    {"h", "hour|hours", 3600},
    {"d", "day|days", 86400},
    {"w", "week|weeks", 604800},
};
enum { DECIMAL_TIME_UNITS = 5 };

typedef struct {
    char unit[12];
    double scale;
} reading;

/* The ways to read a unit: none, one or two. */
typedef struct {
    int count;
    reading each[2];
} readings;

static void add_reading(readings *found, const char *prefix, const char *base, double scale)
{
    reading *next = &found->each[found->count++];
    g_snprintf(next->unit, sizeof next->unit, "%s%s", prefix, base);
    next->scale = scale;
}

/* Whether `word` is one of the `|`-separated `names`, in any case. */
static bool is_among(const char *word, const char *names)
{
    size_t length = strlen(word);
    for (const char *name = names;; name++) {
        size_t span = strcspn(name, "|");
        if (span == length && g_ascii_strncasecmp(word, name, length) == 0)
            return true;
        name += span;
        if (!*name)
            return false;
    }
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Multiplies step by step, as SimGrid does, to get its very rounding. */
static double scaled(double base, double step, int steps)
{
    while (steps-- > 0)
        base *= step;
    return base;
}

static readings read_time_unit(const char *unit)
{
    readings found = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(time_units); i++)
        if (is_among(unit, time_units[i].unit) || is_among(unit, time_units[i].other_names))
            add_reading(&found, "", time_units[i].unit, time_units[i].seconds);
    if (g_str_equal(unit, "M"))
        add_reading(&found, "", "ms", 1e-3);
    return found;
}

static readings read_speed_unit(const char *unit)
{
    readings found = {0};
    for (int i = 0; i < PREFIXES && !found.count; i++) {
        const char *base = after_prefix(unit, long_prefixes[i]);
        if (base && g_str_equal(base, "flops")) {
            add_reading(&found, long_prefixes[i], "flops", scaled(1, 1000, i));
            break;
        }
        base = base ? base : after_prefix(unit, decimal_prefixes[i]);
        if (base && is_among(base, "f|flop|flops|f/s|flop/s|flops/s|"))
            add_reading(&found, decimal_prefixes[i], "f", scaled(1, 1000, i));
    }
    return found;
}

static bool is_in_one_case(const char *text)
{
    bool lower = false, upper = false;
    for (; *text; text++) {
        lower |= g_ascii_islower(*text);
        upper |= g_ascii_isupper(*text);
    }
    return !(lower && upper);
}

enum { BYTES = 1, BITS = 2 };

/* Which of bytes and bits `base` may mean. The case of a lone B decides only if the typist minded case elsewhere. */
static int read_data_base(quantity_kind kind, const char *base, bool minds_case)
{
    static const char *const words[] = {"bytes", "byte", "bits", "bit", "b", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *rest = after_prefix(base, words[i]);
        if (!rest || !is_among(rest, kind == QUANTITY_SIZE ? "" : "ps|/s|/sec|/second|persecond|"))
            continue;
        if (i < 4)
            return i < 2 ? BYTES : BITS;
        if (kind == QUANTITY_SIZE)
            return *base == 'b' && minds_case && strlen(base) == 1 ? BITS : BYTES;
        return *words[i] && minds_case ? (*base == 'B' ? BYTES : BITS) : BYTES | BITS;
    }
    return 0;
}

static readings read_data_unit(quantity_kind kind, const char *unit)
{
    static const char *const *const spellings[] = {binary_prefixes, long_prefixes, decimal_prefixes};
    readings found = {0};
    for (int n = 0; n < 3 * PREFIXES && !found.count; n++) {
        int power = n % PREFIXES;
        const char *typed_prefix = spellings[n / PREFIXES][power], *base = after_prefix(unit, typed_prefix);
        if (!base)
            continue;
        bool binary = spellings[n / PREFIXES] == binary_prefixes;
        bool exact = g_str_has_prefix(unit, typed_prefix) && !strchr(base, 'S');
        bool minds_case = !is_in_one_case(unit) || (exact && kind != QUANTITY_SIZE);
        int bases = read_data_base(kind, base, minds_case);
        const char *prefix = (binary ? binary_prefixes : decimal_prefixes)[power];
        if (bases & BYTES)
            add_reading(&found, prefix, kinds[kind].base_unit, scaled(1, binary ? 1024 : 1000, power));
        if (bases & BITS)
            add_reading(&found, prefix, kind == QUANTITY_SIZE ? "bit" : "bps",
                        scaled(0.125, binary ? 1024 : 1000, power));
        if (kind == QUANTITY_SIZE && !*base && !binary) /* 4K */
            add_reading(&found, binary_prefixes[power], "B", scaled(1, 1024, power));
    }
    return found;
}

static const char *skip_digits(const char *at) { return at + strspn(at, "0123456789"); }

static bool is_group_of_three(const char *at) { return skip_digits(at) == at + 3; }

/* Copies the number that starts `text` in C's syntax, and gives what follows it. Digits may be grouped in threes, but a
 * single comma is left for the caller, since it may as well be a decimal one. */
static const char *take_number(const char *text, GString *number)
{
    const char *digits = text + (*text == '-' || *text == '+'), *at = skip_digits(digits);
    g_string_append_len(number, text, at - text);
    bool has_digits = at > digits;
    char mark = *at;
    if (has_digits && at - digits <= 3 && mark && strchr(" _',", mark) && is_group_of_three(at + 1) &&
        (mark != ',' || at[4] == ',' || at[4] == '.'))
        for (; *at == mark && is_group_of_three(at + 1); at += 4)
            g_string_append_len(number, at + 1, 3);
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
    readings found = !unit->len               ? (readings){1, {{"", 1}}}
                     : kind == QUANTITY_TIME  ? read_time_unit(unit->str)
                     : kind == QUANTITY_SPEED ? read_speed_unit(unit->str)
                                              : read_data_unit(kind, unit->str);
    if (found.count == 0)
        return bad_input(error, "'%.90s' has no unit of %s that is known; write for example %s", plain,
                         kinds[kind].noun, kinds[kind].example);
    if (found.count == 2)
        return bad_input(error, "'%s' may mean %s%s%s or %s%s%s; write one of them", plain, number->str,
                         found.each[0].unit, kind == QUANTITY_BANDWIDTH ? " (bytes)" : "", number->str,
                         found.each[1].unit, kind == QUANTITY_BANDWIDTH ? " (bits)" : "");

    *read = (quantity){.kind = kind, .value = g_ascii_strtod(number->str, NULL) * found.each[0].scale};
    if (errno == ERANGE || (read->value != 0 && !isnormal(read->value)))
        return bad_input(error, "'%s' is out of range for a %s", plain, kinds[kind].noun);
    g_strlcpy(read->number, number->str, sizeof read->number);
    g_strlcpy(read->unit, found.each[0].unit, sizeof read->unit);
    read->respelled = !g_str_has_prefix(text, read->number) || !g_str_equal(text + number->len, read->unit);
    return true;
}

char *quantity_text(const quantity *read)
{
    return g_strconcat(read->number, *read->unit ? read->unit : kinds[read->kind].base_unit, NULL);
}

char *quantity_readable_text(const quantity *read)
{
    if (*read->unit || read->value < 0)
        return quantity_text(read);
    if (read->value == 0)
        return g_strconcat("0", kinds[read->kind].base_unit, NULL);

    /* The value is 0.DIGITS times ten to the power `point`. */
    const char *mantissa = read->number + (*read->number == '+');
    size_t length = strcspn(mantissa, "eE");
    int point = (int)strcspn(mantissa, ".eE") + (mantissa[length] ? (int)strtol(mantissa + length + 1, NULL, 10) : 0);
    g_autoptr(GString) digits = g_string_new_len(mantissa, (gssize)length);
    g_string_replace(digits, ".", "", 0);
    int zeros = (int)strspn(digits->str, "0");
    g_string_erase(digits, 0, zeros);
    point -= zeros;
    while (digits->str[digits->len - 1] == '0')
        g_string_truncate(digits, digits->len - 1);

    bool is_time = read->kind == QUANTITY_TIME;
    int thousands = (int)floor((point - 1) / 3.0);
    thousands = is_time ? CLAMP(thousands, 1 - DECIMAL_TIME_UNITS, 0) : CLAMP(thousands, 0, PREFIXES - 1);
    point -= 3 * thousands;
    if (ABS(point) > 9 || digits->len + 12 > QUANTITY_LONGEST_NUMBER)
        return quantity_text(read);
    for (; point < 1; point++)
        g_string_prepend_c(digits, '0');
    while ((int)digits->len < point)
        g_string_append_c(digits, '0');
    if ((int)digits->len > point)
        g_string_insert_c(digits, point, '.');
    if (is_time)
        return g_strconcat(digits->str, time_units[-thousands].unit, NULL);
    return g_strconcat(digits->str, decimal_prefixes[thousands], kinds[read->kind].base_unit, NULL);
}
