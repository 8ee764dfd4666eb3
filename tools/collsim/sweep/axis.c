#include "sweep/axis.h"

#include "base/memory.h"
#include "support/pattern.h"
#include "support/problem.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/units.h"

static const varied_figure figures[] = {
    {"bandwidth", "bandwidth", vary_bandwidth, QUANTITY_BANDWIDTH, true},
    {"latency", "latency", vary_latency, QUANTITY_TIME, true},
    {"overhead", "cost of a send or a receive", vary_overhead, QUANTITY_TIME},
    {"local-overhead", "cost of a send or a receive inside a host", vary_local_overhead, QUANTITY_TIME},
    {"loopback-bandwidth", "bandwidth inside a host", vary_loopback_bandwidth, QUANTITY_BANDWIDTH},
    {"loopback-latency", "latency inside a host", vary_loopback_latency, QUANTITY_TIME},
    {"memory-rate", "rate of all copies in a host", vary_memory_rate, QUANTITY_BANDWIDTH},
    {"reduce-rate", "rate of arithmetic", vary_reduce_rate, QUANTITY_BANDWIDTH},
    {"eager-limit", "size below which messages are eager", vary_eager_limit, QUANTITY_SIZE},
    {"arrival", "skew of arrivals", NULL, QUANTITY_TIME}};

/* Past these, SimGrid's clock cannot tell events apart, or a call takes years. */
static const double LEAST_FACTOR = 1e-6, MOST_FACTOR = 1e6;
static const double SAME_VALUE = 1 + 1e-4; /* closer ones could get one label, and so one folder */

static bool find_figure(const char *name, axis *a, GError **error)
{
    g_autoptr(GString) all = g_string_new("give one of");
    spelling guess = {.typed = name};
    for (int i = 0; i < COUNT_OF(figures); i++) {
        if (g_ascii_strcasecmp(name, figures[i].name) == 0)
            a->figure = &figures[i];
        spelling_offer(&guess, figures[i].name);
        g_string_append_printf(all, "%s %s", i > 0 ? "," : "", figures[i].name);
    }
    g_autofree char *advice = spelling_advice(&guess, all->str);
    if (!a->figure)
        return bad_input(error, "there is no figure '%s'; %s", name, advice);
    return !a->links || a->figure->takes_links ||
           bad_input(error, "only bandwidth and latency are of some links; leave out ':%s'", a->links);
}

static bool parse_value(const axis *a, const char *text, double *value, GError **error)
{
    g_auto(GStrv) factor = pattern_groups("^(\\d*\\.?\\d+(?:e[-+]?\\d+)?)(?:/(\\d+))? ?(x|×|%)$", text);
    if ((factor != NULL) != a->by_factors)
        return bad_input(error,
                         "'%s' is %s, unlike the last value; give only factors such as 2x, or only figures with units, "
                         "and write decimals with a point",
                         text, factor ? "a factor" : "no factor");
    if (factor) {
        enum { NUMERATOR = 1, DENOMINATOR, SIGN };
        double denominator = *factor[DENOMINATOR] ? g_ascii_strtod(factor[DENOMINATOR], NULL) : 1;
        *value = g_ascii_strtod(factor[NUMERATOR], NULL) / denominator / (*factor[SIGN] == '%' ? 100 : 1);
        bool may_be_zero = a->figure->kind != QUANTITY_BANDWIDTH && *value == 0;
        return may_be_zero || (*value >= LEAST_FACTOR && *value <= MOST_FACTOR) ||
               bad_input(error, "give factors from %gx to %gx, not '%s'", LEAST_FACTOR, MOST_FACTOR, text);
    }
    int64_t bytes;
    if (a->figure->kind == QUANTITY_SIZE) {
        bool is_size = parse_size(text, &bytes, error);
        *value = is_size ? (double)bytes : 0;
        return is_size;
    }
    quantity read;
    if (!quantity_parse(a->figure->kind, text, &read, error))
        return false;
    if (!*read.unit && read.value != 0)
        return bad_input(error, "'%s' needs a unit, or an x if it is a factor", text);
    return a->figure->kind == QUANTITY_TIME ? parse_duration(text, value, error) : parse_bandwidth(text, value, error);
}

static bool add_value(axis *a, double value, GError **error)
{
    for (guint i = 0; i < a->values->len; i++) {
        double known = g_array_index(a->values, double, i);
        if (MAX(known, value) <= SAME_VALUE * MIN(known, value))
            return true;
    }
    g_array_append_val(a->values, value);
    return a->values->len <= MOST_VALUES || bad_input(error, "give at most %d values", MOST_VALUES);
}

static bool add_range(axis *a, const char *item, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(item, "..", 2);
    double first, last;
    if (!*item)
        return bad_input(error, "the list has an empty item; remove the extra comma");
    if (!parse_value(a, g_strstrip(ends[0]), &first, error) ||
        !parse_value(a, g_strstrip(ends[ends[1] != NULL]), &last, error))
        return false;
    if (first > last)
        return bad_input(error, "range '%s' runs backwards; write %s..%s", item, ends[1], ends[0]);
    if (first == 0 && last > 0)
        return bad_input(error, "range '%s' doubles, so it cannot start at 0; list that apart", item);
    for (int doublings = 0; ldexp(first, doublings) < last; doublings++)
        if (!add_value(a, ldexp(first, doublings), error))
            return false;
    return add_value(a, last, error);
}

static bool read_axis(const char *text, axis *a, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_auto(GStrv) parts = pattern_groups("^([^:=]+)(?::(.+))?=([^=]+)$", plain);
    if (!parts)
        return bad_input(error, "give FIGURE=VALUES, such as bandwidth=0.25x..4x or latency:top=1us,5us");
    a->links = *parts[2] ? g_strdup(parts[2]) : NULL;
    a->by_factors = pattern_matches("(x|×|%)[ ,]*$", parts[3]);
    a->values = g_array_new(false, false, sizeof(double));
    if (!find_figure(g_strdelimit(parts[1], "_", '-'), a, error))
        return false;
    g_auto(GStrv) items = g_strsplit(parts[3], ",", -1);
    for (char **item = items; *item; item++) {
        if (!add_range(a, g_strstrip(*item), error))
            return false;
    }
    g_array_sort(a->values, ascending_double);
    return true;
}

bool axis_parse(const char *text, axis *a, GError **error)
{
    return read_axis(text, a, error) || blame_option(error, "--vary");
}

void axis_clear(axis *a)
{
    g_clear_pointer(&a->links, g_free);
    g_clear_pointer(&a->values, g_array_unref);
}

char *axis_words(const axis *a)
{
    if (!a->figure->takes_links)
        return g_strdup(a->figure->words);
    if (a->links && !a->links[strspn(a->links, G_CSET_DIGITS)])
        return g_strdup_printf("%s of level %s", a->figure->words, a->links);
    return g_strdup_printf("%s of %s links", a->figure->words, a->links ? a->links : "all");
}

static double to_digits(double value, int digits)
{
    g_autofree char *text = g_strdup_printf("%.*g", digits, value);
    return g_ascii_strtod(text, NULL);
}

char *figure_label(const varied_figure *f, double value, int digits)
{
    if (f->kind == QUANTITY_SIZE) {
        g_autofree char *size = format_size(llround(value));
        g_auto(GStrv) halves = g_strsplit(size, " ", 2);
        return g_strjoinv("", halves);
    }
    quantity bare = {f->kind, value};
    g_snprintf(bare.number, sizeof bare.number, "%.*g", digits, value);
    return quantity_readable_text(&bare);
}

char *axis_label(const axis *a, double value, int digits)
{
    return a->by_factors ? g_strdup_printf(FIGURE_FORMAT "x", to_digits(value, digits))
                         : figure_label(a->figure, value, digits);
}
