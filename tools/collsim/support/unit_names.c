#include "support/unit_names.h"

#include <glib.h>
#include <limits.h>
#include <stdbool.h>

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
enum { DECIMAL_TIME_UNITS = 5 }; /* the first ones, each a thousandth of the one before */

static void add_reading(unit_readings *found, const char *prefix, const char *base, double scale)
{
    unit_reading *next = &found->each[found->count++];
    g_snprintf(next->name, sizeof next->name, "%s%s", prefix, base);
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

static unit_readings read_time_unit(const char *unit)
{
    unit_readings found = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(time_units); i++)
        if (is_among(unit, time_units[i].unit) || is_among(unit, time_units[i].other_names))
            add_reading(&found, "", time_units[i].unit, time_units[i].seconds);
    if (g_str_equal(unit, "M")) /* a second reading, beside minutes */
        add_reading(&found, "", "ms", 1e-3);
    return found;
}

static unit_readings read_speed_unit(const char *unit)
{
    unit_readings found = {0};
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
    static const struct {
        const char *word;
        int meaning;
    } words[] = {{"bytes", BYTES}, {"byte", BYTES},     {"bits", BITS},
                 {"bit", BITS},    {"b", BYTES | BITS}, {"", BYTES | BITS}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *rest = after_prefix(base, words[i].word);
        if (!rest || !is_among(rest, kind == QUANTITY_SIZE ? "" : "ps|/s|/sec|/second|persecond|"))
            continue;
        if (words[i].meaning != (BYTES | BITS))
            return words[i].meaning;
        if (minds_case && *words[i].word)
            return *base == 'B' ? BYTES : BITS;
        return kind == QUANTITY_SIZE ? BYTES : BYTES | BITS;
    }
    return 0;
}

/* The readings of a unit of data, if it starts with `prefixes[power]`. */
static unit_readings read_after_prefix(quantity_kind kind, const char *unit, const char *const *prefixes, int power)
{
    unit_readings found = {0};
    const char *base = after_prefix(unit, prefixes[power]);
    if (!base)
        return found;
    bool exact = g_str_has_prefix(unit, prefixes[power]) && !strchr(base, 'S');
    bool minds_case = !is_in_one_case(unit) || (exact && kind != QUANTITY_SIZE);
    int meaning = read_data_base(kind, base, minds_case);

    bool binary = prefixes == binary_prefixes;
    const char *prefix = binary ? binary_prefixes[power] : decimal_prefixes[power];
    double step = binary ? 1024 : 1000;
    if (meaning & BYTES)
        add_reading(&found, prefix, unit_base(kind), scaled(1, step, power));
    if (meaning & BITS)
        add_reading(&found, prefix, kind == QUANTITY_SIZE ? "bit" : "bps", scaled(1.0 / CHAR_BIT, step, power));
    if (kind == QUANTITY_SIZE && !*base && !binary) /* 4K may also be 4KiB */
        add_reading(&found, binary_prefixes[power], "B", scaled(1, 1024, power));
    return found;
}

static unit_readings read_data_unit(quantity_kind kind, const char *unit)
{
    static const char *const *const spellings[] = {binary_prefixes, long_prefixes, decimal_prefixes};
    unit_readings found = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        for (int power = 0; power < PREFIXES && !found.count; power++)
            found = read_after_prefix(kind, unit, spellings[i], power);
    return found;
}

unit_readings unit_read(quantity_kind kind, const char *typed)
{
    if (!*typed)
        return (unit_readings){.count = 1, .each[0].scale = 1};
    if (kind == QUANTITY_TIME)
        return read_time_unit(typed);
    return kind == QUANTITY_SPEED ? read_speed_unit(typed) : read_data_unit(kind, typed);
}

const char *unit_base(quantity_kind kind)
{
    static const char *const names[] = {
        [QUANTITY_BANDWIDTH] = "Bps", [QUANTITY_TIME] = "s", [QUANTITY_SPEED] = "f", [QUANTITY_SIZE] = "B"};
    return names[kind];
}

unit_reading unit_near(quantity_kind kind, int *thousands)
{
    unit_readings found = {0};
    if (kind == QUANTITY_TIME) {
        *thousands = CLAMP(*thousands, 1 - DECIMAL_TIME_UNITS, 0);
        add_reading(&found, "", time_units[-*thousands].unit, time_units[-*thousands].seconds);
    } else {
        *thousands = CLAMP(*thousands, 0, PREFIXES - 1);
        add_reading(&found, decimal_prefixes[*thousands], unit_base(kind), scaled(1, 1000, *thousands));
    }
    return found.each[0];
}
