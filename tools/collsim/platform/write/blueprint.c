#include "platform/write/blueprint.h"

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

void blueprint_add_shape_options(GOptionContext *context, blueprint *plan)
{
    const GOptionEntry entries[] = {
        text_option("hosts", &plan->hosts, "How many hosts; an even shape is chosen for them (default: 64)", "N"),
        text_option("shape", &plan->shape, "Counts from the top level down to hosts, or a torus's sides", "AxBx..."),
        text_option("prefix", &plan->prefix, "Of the hosts' names (default: n)", "TEXT"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void blueprint_add_hardware_options(GOptionContext *context, blueprint *plan)
{
    const GOptionEntry entries[] = {
        text_option("taper", &plan->taper, "How much narrower each level above the hosts is (default: 1; backbone: 4)",
                    "N"),
        text_option("bandwidth", &plan->bandwidth, "Of each link (default: " DEFAULT_BANDWIDTH ")", "RATE"),
        text_option("latency", &plan->latency, "Of each link (default: " DEFAULT_LATENCY ")", "TIME"),
        text_option("backbone-bandwidth", &plan->backbone_bandwidth, "Of the backbone, or of each switch's uplink",
                    "RATE"),
        text_option("backbone-latency", &plan->backbone_latency, "Of the same (default: --latency)", "TIME"),
        text_option("loopback-bandwidth", &plan->loopback_bandwidth,
                    "Inside a host (default: " DEFAULT_LOOPBACK_BANDWIDTH ")", "RATE"),
        text_option("loopback-latency", &plan->loopback_latency,
                    "Inside a host (default: " DEFAULT_LOOPBACK_LATENCY ")", "TIME"),
        text_option("overhead", &plan->overhead,
                    "The cost of sending or receiving a message (default: " DEFAULT_OVERHEAD ")", "TIME"),
        text_option("speed", &plan->speed, "Of each core (default: " DEFAULT_SPEED ")", "FLOPS"),
        text_option("cores", &plan->cores, "Of each host (default: " DEFAULT_CORES ")", "N"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void blueprint_clear(blueprint *plan)
{
    g_free(plan->hosts);
    g_free(plan->shape);
    g_free(plan->prefix);
    g_free(plan->taper);
    g_free(plan->cores);
    g_free(plan->speed);
    g_free(plan->overhead);
    g_free(plan->bandwidth);
    g_free(plan->latency);
    g_free(plan->backbone_bandwidth);
    g_free(plan->backbone_latency);
    g_free(plan->loopback_bandwidth);
    g_free(plan->loopback_latency);
}

bool blueprint_read_count(const char *option, const char *text, int *count, GError **error)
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

bool blueprint_read_hardware(const blueprint *plan, hardware *read, GError **error)
{
    *read = (hardware){.taper = 1};
    const char *latency = or_else(plan->latency, DEFAULT_LATENCY);
    const struct {
        const char *option, *text;
        quantity_kind kind;
        quantity *read;
    } figures[] = {
        {"bandwidth", or_else(plan->bandwidth, DEFAULT_BANDWIDTH), QUANTITY_BANDWIDTH, &read->bandwidth},
        {"latency", latency, QUANTITY_TIME, &read->latency},
        {"backbone-bandwidth", plan->backbone_bandwidth, QUANTITY_BANDWIDTH, &read->backbone_bandwidth},
        {"backbone-latency", or_else(plan->backbone_latency, latency), QUANTITY_TIME, &read->backbone_latency},
        {"loopback-bandwidth", or_else(plan->loopback_bandwidth, DEFAULT_LOOPBACK_BANDWIDTH), QUANTITY_BANDWIDTH,
         &read->loopback_bandwidth},
        {"loopback-latency", or_else(plan->loopback_latency, DEFAULT_LOOPBACK_LATENCY), QUANTITY_TIME,
         &read->loopback_latency},
        {"overhead", or_else(plan->overhead, DEFAULT_OVERHEAD), QUANTITY_TIME, &read->overhead},
        {"speed", or_else(plan->speed, DEFAULT_SPEED), QUANTITY_SPEED, &read->speed},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i].text &&
            !read_figure(figures[i].option, figures[i].kind, figures[i].text, figures[i].read, error))
            return false;
    return blueprint_read_count("taper", plan->taper, &read->taper, error) &&
           blueprint_read_count("cores", or_else(plan->cores, DEFAULT_CORES), &read->cores, error);
}
