/* The machine, the model, and the command that repeats the study. */
#include "output/model_line.h"
#include "platform/write/show.h"
#include "report/sections.h"
#include "store/manifest.h"

#include <string.h>

enum { COMMAND_WIDTH = 100 };

static void append_word(GString *command, const char *word)
{
    bool plain = g_regex_match_simple("^[-A-Za-z0-9_./=:,%+]+$", word, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    const char *line = strrchr(command->str, '\n');
    bool fits = strlen(line ? line : command->str) + strlen(quoted) < COMMAND_WIDTH;
    g_string_append(g_string_append(command, fits ? " " : " \\\n    "), quoted);
}

static void append_list(GString *command, const char *option, const GArray *values)
{
    g_autoptr(GString) word = g_string_new(option);
    for (guint i = 0; i < values->len; i++)
        g_string_append_printf(word, "%s%" G_GINT64_FORMAT, i ? "," : "=", g_array_index(values, int64_t, i));
    append_word(command, word->str);
}

static char *repeating_command(const overview *d, const store *st)
{
    const study *s = store_study(st);
    GString *command = g_string_new("collsim study");
    g_auto(GStrv) arguments = manifest_arguments(store_manifest(st), "");
    for (char **word = arguments; *word; word++)
        append_word(command, *word);
    if (manifest_takes(store_manifest(st), "np"))
        append_list(command, "--np", s->ranks);
    if (manifest_takes(store_manifest(st), "sizes"))
        append_list(command, "--sizes", s->sizes);
    bool limited = false;
    for (guint i = 0; i < d->rows->len; i++)
        limited |=
            result_at(d->rows, i)->status == STATUS_TIMEOUT || result_at(d->rows, i)->checked == TOO_BIG_TO_CHECK;
    g_autofree char *timeout = g_strdup_printf("--timeout=%.15gs", s->timeout);
    g_autofree char *memory = g_strdup_printf("--memory=%" G_GINT64_FORMAT, s->memory);
    g_auto(GStrv) launch = manifest_launch(store_manifest(st));
    if (!launch)
        append_word(command, timeout);
    if (limited)
        append_word(command, memory);
    for (char **word = launch; word && *word; word++)
        append_word(command, *word);
    return g_string_free(command, false);
}

static void add_placement(page *p, const study *s, int ranks)
{
    g_autoptr(placement) placed = p->error ? NULL : placement_new(s->machine, &s->placement, ranks, &p->error);
    if (!placed)
        return;
    g_autofree int *counts = placement_count_ranks(placed, s->machine);
    int hosts = 0, least = ranks, most = 0;
    for (int host = 0; host < machine_host_count(s->machine); host++)
        if (counts[host])
            hosts++, least = MIN(least, counts[host]), most = MAX(most, counts[host]);
    page_add(p, "<p>The largest run has %d rank%s on %d host%s, %d", ranks, ranks == 1 ? "" : "s", hosts,
             hosts == 1 ? "" : "s", least);
    page_add(p, most > least ? " to %d on each." : " on each.", most);
    page_add(p, " All ranks enter the call at one instant, and its time runs until the last returns.</p>\n");
    if (s->on_machine)
        page_add(
            p, "<p>Each time is the median of calls in which the candidates took turns. The platform below only chose "
               "the candidates. There is no timeline and no floor, since those come from simulation.</p>\n");
    else
        page_take(p, "<p>%s</p>\n", model_line(s->costs));
}

void section_setting(page *p, const overview *d, const store *st)
{
    const study *s = store_study(st);
    study_origin origin = manifest_origin(store_manifest(st));
    page_add(p, "<h2>Machine and model</h2>\n");
    add_placement(p, s, d->points[d->count - 1].ranks);
    json_auto_t *summary = p->error ? NULL : machine_summary(s->machine, &p->error);
    if (!summary)
        return;
    json_object_set_new(summary, "platform", json_string(origin.platform_copy));
    page_take(p, "<pre>%s</pre>\n", summary_text(summary));
    page_add(p,
             "<h2>Repeating the study</h2>\n<p>It was made by collsim %s with SimGrid %s. Its directory has copies of "
             "the input files, so run this there:</p>\n",
             origin.collsim_version, origin.simgrid_version);
    page_take(p, "<pre id=\"command\">%s</pre>\n", repeating_command(d, st));
}
