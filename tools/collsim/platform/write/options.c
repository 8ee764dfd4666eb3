#include "platform/write/options.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#define DEFAULT_BANDWIDTH "12.5GBps"
#define DEFAULT_LATENCY "500ns"
#define DEFAULT_LOOPBACK_BANDWIDTH "10GBps"
#define DEFAULT_LOOPBACK_LATENCY "200ns"
#define DEFAULT_OVERHEAD "300ns"
#define DEFAULT_SPEED "10Gf"
#define DEFAULT_CORES "32"

static GOptionEntry text_option(const char *name, char **text, const char *help, const char *placeholder)
{
    return (GOptionEntry){name, 0, 0, G_OPTION_ARG_STRING, text, help, placeholder};
}

void platform_options_add_shape(GOptionContext *context, platform_options *options)
{
    const GOptionEntry entries[] = {
        text_option("hosts", &options->hosts, "How many hosts; an even shape is chosen for them (default: 64)", "N"),
        text_option("shape", &options->shape, "Counts from the top level down to hosts, or a torus's sides", "AxBx..."),
        text_option("prefix", &options->prefix, "Of the hosts' names (default: n)", "TEXT"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void platform_options_add_hardware(GOptionContext *context, platform_options *options)
{
    const GOptionEntry entries[] = {
        text_option("taper", &options->taper,
                    "How much narrower each level above the hosts is (default: 1; backbone: 4)", "N"),
        text_option("bandwidth", &options->bandwidth, "Of each link (default: " DEFAULT_BANDWIDTH ")", "RATE"),
        text_option("latency", &options->latency, "Of each link (default: " DEFAULT_LATENCY ")", "TIME"),
        text_option("backbone-bandwidth", &options->backbone_bandwidth, "Of the backbone, or of each switch's uplink",
                    "RATE"),
        text_option("backbone-latency", &options->backbone_latency, "Of the same (default: --latency)", "TIME"),
        text_option("loopback-bandwidth", &options->loopback_bandwidth,
                    "Inside a host (default: " DEFAULT_LOOPBACK_BANDWIDTH ")", "RATE"),
        text_option("loopback-latency", &options->loopback_latency,
                    "Inside a host (default: " DEFAULT_LOOPBACK_LATENCY ")", "TIME"),
        text_option("overhead", &options->overhead,
                    "The cost of sending or receiving a message (default: " DEFAULT_OVERHEAD ")", "TIME"),
        text_option("speed", &options->speed, "Of each core (default: " DEFAULT_SPEED ")", "FLOPS"),
        text_option("cores", &options->cores, "Of each host (default: " DEFAULT_CORES ")", "N"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void platform_options_clear(platform_options *options)
{
    g_free(options->hosts);
    g_free(options->shape);
    g_free(options->prefix);
    g_free(options->taper);
    g_free(options->cores);
    g_free(options->speed);
    g_free(options->overhead);
    g_free(options->bandwidth);
    g_free(options->latency);
    g_free(options->backbone_bandwidth);
    g_free(options->backbone_latency);
    g_free(options->loopback_bandwidth);
    g_free(options->loopback_latency);
}

bool parse_count_option(const char *option, const char *text, int *count, GError **error)
{
    int64_t number = *count;
    if (text && (!text_is_number(text, MOST_HOSTS, &number) || number == 0))
        return bad_input(error, "--%s takes a number from 1 to %d, not '%s'", option, MOST_HOSTS, text);
    *count = (int)number;
    return true;
}

static bool read_figure(const char *option, quantity_kind kind, const char *text, quantity *read, GError **error)
{
    if (!quantity_parse(kind, text, read, error)) {
        g_prefix_error(error, "--%s: ", option);
        return false;
    }
    return read->value > 0 || (read->value == 0 && kind == QUANTITY_TIME) ||
           bad_input(error, "--%s: '%s' is impossible; give a value above zero", option, text);
}

static const char *or_else(const char *given, const char *otherwise) { return given ? given : otherwise; }

bool platform_options_hardware(const platform_options *options, hardware *read, GError **error)
{
    *read = (hardware){.taper = 1};
    const char *latency = or_else(options->latency, DEFAULT_LATENCY);
    const struct {
        const char *option, *text;
        quantity_kind kind;
        quantity *read;
    } figures[] = {
        {"bandwidth", or_else(options->bandwidth, DEFAULT_BANDWIDTH), QUANTITY_BANDWIDTH, &read->bandwidth},
        {"latency", latency, QUANTITY_TIME, &read->latency},
        {"backbone-bandwidth", options->backbone_bandwidth, QUANTITY_BANDWIDTH, &read->backbone_bandwidth},
        {"backbone-latency", or_else(options->backbone_latency, latency), QUANTITY_TIME, &read->backbone_latency},
        {"loopback-bandwidth", or_else(options->loopback_bandwidth, DEFAULT_LOOPBACK_BANDWIDTH), QUANTITY_BANDWIDTH,
         &read->loopback_bandwidth},
        {"loopback-latency", or_else(options->loopback_latency, DEFAULT_LOOPBACK_LATENCY), QUANTITY_TIME,
         &read->loopback_latency},
        {"overhead", or_else(options->overhead, DEFAULT_OVERHEAD), QUANTITY_TIME, &read->overhead},
        {"speed", or_else(options->speed, DEFAULT_SPEED), QUANTITY_SPEED, &read->speed},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i].text &&
            !read_figure(figures[i].option, figures[i].kind, figures[i].text, figures[i].read, error))
            return false;
    return parse_count_option("taper", options->taper, &read->taper, error) &&
           parse_count_option("cores", or_else(options->cores, DEFAULT_CORES), &read->cores, error);
}
