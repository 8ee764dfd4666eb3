#include "placement/applications.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

static void clear_application(gpointer app) { g_strfreev(((application *)app)->argv); }

static bool parse_application(GOptionContext *context, char **words, int count, application *app, GError **error)
{
    g_autofree char *ranks = NULL;
    const GOptionEntry entries[] = {
        {"np", 'n', 0, G_OPTION_ARG_STRING, &ranks, "Processes of this application (default: one on every slot)", "N"},
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_strict_posix(context, true);

    /* mpiexec's -np is one option, not two letters. The program's own arguments are copied from `words` below. */
    g_autofree char **argv = g_new0(char *, count + 2);
    int argc = count + 1;
    argv[0] = (char *)g_get_prgname();
    for (int i = 0; i < count; i++)
        argv[i + 1] = g_str_equal(words[i], "-np") ? "--np" : words[i];
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &cause))
        return bad_input(error, "%s; see `%s --help`", cause->message, g_get_prgname());
    /* Finds the program, which is the first word that GLib left, or the one after a --. */
    int first = argc > 1 ? 0 : count;
    while (first < count - 1 && words[first] != argv[1])
        first++;
    if (first < count && g_str_equal(words[first], "--"))
        first++;

    int64_t number = 0;
    if (ranks && (!text_is_number(ranks, MOST_RANKS, &number) || number == 0))
        return bad_input(error, "-n takes a number of processes from 1 to %d, not '%s'", MOST_RANKS, ranks);
    app->ranks = (int)number;
    app->argv = g_new0(char *, count - first + 1);
    for (int i = first; i < count; i++)
        app->argv[i - first] = g_strdup(words[i]);
    return true;
}

static bool parse_all(GOptionContext *context, int argc, char **argv, GArray *applications, GError **error)
{
    for (int start = 1, end; start <= argc; start = end + 1) {
        for (end = start; end < argc && !g_str_equal(argv[end], ":");)
            end++;
        g_autoptr(GOptionContext) own = g_option_context_new("PROGRAM [ARGUMENT...]");
        application app = {.first_rank = applications_ranks(applications)};
        if (!parse_application(start == 1 ? context : own, argv + start, end - start, &app, error))
            return false;
        g_array_append_val(applications, app);
        if (!app.ranks && (start > 1 || end < argc))
            return bad_input(error, "application %u has no number of processes; start it with -n N",
                             applications->len - 1);
        if (applications_ranks(applications) > MOST_RANKS)
            return bad_input(error, "the job has more than %d ranks, which is the limit", MOST_RANKS);
    }
    return true;
}

GArray *applications_parse(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_autoptr(GArray) applications = g_array_new(false, false, sizeof(application));
    g_array_set_clear_func(applications, clear_application);
    return parse_all(context, argc, argv, applications, error) ? g_steal_pointer(&applications) : NULL;
}

int applications_ranks(const GArray *applications)
{
    const application *last =
        applications->len ? &g_array_index(applications, application, applications->len - 1) : NULL;
    return last ? last->first_rank + last->ranks : 0;
}

char *format_ranks(const int *ranks, int count)
{
    GString *text = g_string_new(NULL);
    for (int first = 0, last; first < count; first = last + 1) {
        for (last = first; last + 1 < count && ranks[last + 1] == ranks[last] + 1;)
            last++;
        g_string_append_printf(text, "%s%d", first ? "," : "", ranks[first]);
        if (last > first)
            g_string_append_printf(text, "-%d", ranks[last]);
    }
    return g_string_free(text, false);
}
