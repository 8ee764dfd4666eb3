/* Runs coll-measure, and puts its result together from the lines that tools/measure/network/output.h describes. */
#include "discover/discover.h"

#include "support/problem.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    const discover_options *options;
    GString *result;
    char *step;
    bool has_ended;
} listener;

static bool take_line(const char *line, void *user, GError **error)
{
    (void)error;
    listener *l = user;
    const char *start = strstr(line, "{\"");
    json_auto_t *object = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const char *step = json_string_value(json_object_get(object, "step"));
    const char *part = json_string_value(json_object_get(object, "part"));
    if (step && g_strcmp0(step, l->step) != 0) {
        g_free(l->step);
        l->step = g_strdup(step);
        if (l->options->on_step)
            l->options->on_step(step, l->options->user);
    }
    if (part)
        g_string_append(l->result, part);
    l->has_ended |= json_is_true(json_object_get(object, "end"));
    return true;
}

static bool has_all(const void *user) { return ((const listener *)user)->has_ended; }

measured_network *discover_measure(const launcher *how, const discover_options *options, GError **error)
{
    g_autofree char *seconds = g_strdup_printf("%g", options->seconds);
    const char *arguments[] = {"--lines", "--seconds", seconds, options->costs_only ? "--costs-only" : NULL, NULL};
    g_autoptr(GString) result = g_string_new(NULL);
    listener l = {options, result};
    bool ran = launcher_run(how, "coll-measure", arguments, (job_listener){take_line, has_all, &l}, error);
    g_free(l.step);
    return ran ? measured_network_parse(result->str, "the measurement", error) : NULL;
}
