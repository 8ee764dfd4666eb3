#include "slurm/queue.h"

#include "support/problem.h"

#include <string.h>
#include <unistd.h>

bool queue_check_options(char **sbatch_options, GError **error)
{
    static const char *const taken = "^(-a|-W$|--array(=|$)|--wrap(=|$)|--wait$|--test-only$)";
    for (char **option = sbatch_options; *option; option++)
        if (g_regex_match_simple(taken, *option, G_REGEX_RAW, 0))
            return bad_input(error, "sbatch's %s would not run the study as it must; leave it out (see --tasks)",
                             *option);
    g_autofree char *sbatch = g_find_program_in_path("sbatch");
    return sbatch || bad_input(error, "--slurm needs sbatch, which is not on the PATH; run it on a login node");
}

/* Its standard output. Takes `words` over. */
static char *ask(GStrvBuilder *words, GError **error)
{
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_strv_builder_unref(words);
    /* A user's defaults for these commands could hide the job, or make sbatch block. */
    g_auto(GStrv) names = g_listenv();
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "SBATCH_WAIT");
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "SQUEUE_") || g_str_has_prefix(*name, "SCANCEL_"))
            environment = g_environ_unsetenv(environment, *name);
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(NULL, argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint, &status, error))
        return NULL;
    if (status != 0) {
        failure(error, "%s failed: %s", argv[0], g_strstrip(complaint));
        return NULL;
    }
    g_printerr("%s", complaint);
    return g_steal_pointer(&output);
}

static void add_joined(GStrvBuilder *words, const char *option, const char *value)
{
    g_autofree char *word = g_strconcat(option, value, NULL);
    g_strv_builder_add(words, word);
}

/* Slurm expands % in the whole path, unless that has a backslash. Then all tasks have to share one log. */
static char *log_pattern(const char *folder)
{
    GString *pattern = g_string_new(folder);
    if (g_string_replace(pattern, "\\", "\\\\", 0) > 0)
        return g_string_free(g_string_append(pattern, "/tasks.log"), false);
    g_string_replace(pattern, "%", "%%", 0);
    return g_string_free(g_string_append(pattern, "/%A_%a.log"), false);
}

char *queue_submit(const char *script, const char *folder, int tasks, char **sbatch_options, GError **error)
{
    g_autofree char *range = g_strdup_printf("0-%d", tasks - 1);
    GStrvBuilder *words = g_strv_builder_new();
    g_autofree char *logs = log_pattern(folder);
    g_strv_builder_add(words, "sbatch");
    add_joined(words, "--output=", logs);
    add_joined(words, "--chdir=", folder);
    g_strv_builder_add(words, "--open-mode=append");
    g_strv_builder_addv(words, (const char **)sbatch_options);
    add_joined(words, "--array=", range);
    g_strv_builder_add_many(words, "--parsable", script, NULL);
    g_autofree char *answer = ask(words, error);
    if (!answer)
        return NULL;
    /* A site's wrapper may print lines of its own. */
    g_autoptr(GRegex) form = g_regex_new("^[0-9]+(;\\S+)?$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(form, answer, 0, &match))
        return g_match_info_fetch(match, 0);
    failure(error, "sbatch named no job, but said: %s", g_strstrip(answer));
    return NULL;
}

static GStrvBuilder *command_on(const char *program, const char *job)
{
    GStrvBuilder *words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    if (strchr(job, ';'))
        add_joined(words, "--clusters=", strchr(job, ';') + 1);
    return words;
}

static char *id_of(const char *job) { return g_strndup(job, strspn(job, "0123456789")); }

/* It lists the user's jobs, since squeue takes a job that it has forgotten for an error. */
char *queue_state(const char *job, GError **error)
{
    g_autofree char *user = g_strdup_printf("%u", getuid()), *id = id_of(job), *prefix = g_strconcat(id, " ", NULL);
    GStrvBuilder *words = command_on("squeue", job);
    g_strv_builder_add_many(words, "--all", "--noheader", "--format=%F %T %r", "--user", user, NULL);
    g_autofree char *answer = ask(words, error);
    if (!answer)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    GString *state = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, prefix))
            g_string_append_printf(state, "%s\n", *line + strlen(prefix));
    return g_string_free(state, false);
}

bool queue_cancel(const char *job, GError **error)
{
    g_autofree char *id = id_of(job);
    GStrvBuilder *words = command_on("scancel", job);
    g_strv_builder_add(words, id);
    g_autofree char *answer = ask(words, error);
    return answer != NULL;
}
