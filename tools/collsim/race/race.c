#include "race/race.h"

#include "race/journal.h"
#include "support/problem.h"
#include "support/progress.h"
#include "support/units.h"

#include <errno.h>

#define SIMULATED_DEADLOCK "deadlock: |Deadlock " /* in the words of `collsim exec`, or of smpirun */
enum { NAME_DIGITS = 16 };

struct race {
    const launcher *launcher;
    char *folder;
    race_plan common; /* with no heats */
    char *common_text;
    journal journal;
    GHashTable *suspects; /* each heat and plug-in under which a job has failed */
};

/* One launch. */
typedef struct {
    race *race;
    race_plan plan; /* it borrows all but its heats' lists of candidates */
    FILE *results;
    race_line running;
    int ended;
} launch;

race *race_open(const race_setup *setup, GError **error)
{
    if (g_mkdir_with_parents(setup->folder, 0777) != 0) {
        failure(error, "cannot make %s: %s", setup->folder, g_strerror(errno));
        return NULL;
    }
    race *r = g_new0(race, 1);
    *r = (race){setup->launcher,
                g_canonicalize_filename(setup->folder, NULL),
                {json_loads(setup->topology, 0, NULL), json_array()},
                .journal = journal_read(setup->folder),
                .suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (char *const *host = setup->hosts; *host; host++)
        json_array_append_new(r->common.placement, json_string(*host));
    for (guint i = 0; setup->plugins && i < setup->plugins->len; i++)
        APPEND(r->common.plugins) = *(const plugin *)setup->plugins->pdata[i];
    json_auto_t *common = race_plan_to_json(&r->common);
    r->common_text = json_dumps(common, JSON_COMPACT);
    return r;
}

void race_free(race *r)
{
    journal_clear(&r->journal);
    g_hash_table_unref(r->suspects);
    json_decref(r->common.topology);
    json_decref(r->common.placement);
    free(r->common.plugins.at);
    free(r->common_text);
    g_free(r->folder);
    g_free(r);
}

GArray *heat_list_new(void)
{
    GArray *heats = g_array_new(false, true, sizeof(heat));
    g_array_set_clear_func(heats, (GDestroyNotify)heat_clear);
    return heats;
}

const measurement *race_result(const race *r, const heat *h, const char *candidate)
{
    return journal_result(&r->journal, h->name, candidate);
}

/* A heat's name is a digest of all that its results depend on. */
static void name_heat(const race *r, heat *h)
{
    json_auto_t *json = heat_to_json(h);
    g_autofree char *own = json_dumps(json, JSON_COMPACT), *all = g_strconcat(own, r->common_text, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_strlcpy(h->name, digest, NAME_DIGITS + 1);
}

static bool has_ended_a_job(const race *r, const heat *h, const char *candidate)
{
    const measurement *known = race_result(r, h, candidate);
    return known && (known->status == STATUS_CRASH || known->status == STATUS_DEADLOCK);
}

static void plan_unfinished(launch *l, const GArray *heats)
{
    for (guint i = 0; i < heats->len; i++) {
        const heat *h = &g_array_index(heats, heat, i);
        if (journal_has_ended(&l->race->journal, h))
            continue;
        heat *planned = &APPEND(l->plan.heats);
        *planned = *h;
        memset(&planned->candidates, 0, sizeof planned->candidates);
        for (int c = 0; c < h->candidates.count; c++)
            if (!has_ended_a_job(l->race, h, h->candidates.at[c].text))
                APPEND(planned->candidates) = h->candidates.at[c];
    }
}

static void launch_clear(launch *l)
{
    for (int i = 0; i < l->plan.heats.count; i++)
        free(l->plan.heats.at[i].candidates.at);
    free(l->plan.heats.at);
    if (l->results)
        fclose(l->results);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(launch, launch_clear)

static bool record(launch *l, race_line *line, GError **error)
{
    race_line_print(line, l->results);
    journal_take(&l->race->journal, line);
    return !ferror(l->results) || failure(error, "cannot write in %s: %s", l->race->folder, g_strerror(errno));
}

static void show_heat(const launch *l)
{
    const heat *h = &l->plan.heats.at[MIN(l->ended, l->plan.heats.count - 1)];
    g_autofree char *size = format_size(h->call->bytes);
    progress_show((double)l->ended / l->plan.heats.count, "racing %s of %s on %d ranks",
                  trial_collective(h->call)->name, size, h->call->ranks);
}

static bool take_line(const char *text, void *user, GError **error)
{
    launch *l = user;
    race_line line = race_line_read(text);
    if (line.kind == RUNNING_LINE)
        l->running = line;
    if (line.kind == ENDED_LINE) {
        l->ended++;
        show_heat(l);
    }
    if (line.kind == RESULT_LINE || line.kind == ENDED_LINE)
        return record(l, &line, error);
    measurement_clear(&line.result);
    return true;
}

static bool has_all_results(const void *user)
{
    const launch *l = user;
    for (int i = 0; i < l->plan.heats.count; i++)
        if (!journal_has_ended(&l->race->journal, &l->plan.heats.at[i]))
            return false;
    return true;
}

/* Only a user's code takes the blame. Anything else may be the machine's fault, and must be tried again. So may a crash
 * under a plug-in, as when the launcher is killed, until it comes a second time. */
static bool blame_plugin(launch *l, GError *cause, GError **error)
{
    const char *name = l->running.candidate.text;
    if (kind_of_name(name) != PLUGIN) {
        g_propagate_prefixed_error(error, cause, "%s%s%s", *name ? "while it ran " : "", name, *name ? ", " : "");
        return false;
    }
    g_autofree char *message = g_strdup(cause->message);
    g_error_free(cause);
    bool is_stuck = strstr(message, HAS_HUNG) || g_regex_match_simple(SIMULATED_DEADLOCK, message, G_REGEX_RAW, 0);
    if (!is_stuck && g_hash_table_add(l->race->suspects, g_strconcat(l->running.heat, name, NULL))) {
        note("trying again, since while it ran %s, %s", name, message);
        return true;
    }
    const char *words = strstr(message, LAST_WORDS);
    race_line verdict = l->running;
    verdict.kind = RESULT_LINE;
    verdict.result = measurement_of_failure(is_stuck ? STATUS_DEADLOCK : STATUS_CRASH, "%.*s",
                                            (int)(words ? (size_t)(words - message) : strlen(message)), message);
    return record(l, &verdict, error);
}

static bool write_plan(const launch *l, const char *path, GError **error)
{
    json_auto_t *json = race_plan_to_json(&l->plan);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return g_file_set_contents(path, text, -1, error);
}

static bool ask_user_to_run(const char *plan_path, const char *results_path, GError **error)
{
    g_autofree char *plan = g_shell_quote(plan_path), *results = g_shell_quote(results_path);
    return awaiting_user(
        error,
        "the next step is a race on the machine. Run it on the hosts that were measured, and repeat this command:\n"
        "    LAUNCHER " RACE_PROGRAM "-MPI %s > %s",
        plan, results);
}

static bool run_launch(launch *l, GError **error)
{
    const race *r = l->race;
    g_autofree char *plan_path = g_strdup_printf("%s/%s.json", r->folder, l->plan.heats.at[0].name);
    g_autofree char *results_path = g_strdup_printf("%s/%s" RESULTS_SUFFIX, r->folder, l->plan.heats.at[0].name);
    if (!write_plan(l, plan_path, error))
        return false;
    if (!r->launcher)
        return ask_user_to_run(plan_path, results_path, error);
    if (!(l->results = fopen(results_path, "ae")))
        return failure(error, "cannot write %s: %s", results_path, g_strerror(errno));
    fputc('\n', l->results); /* an earlier run may have ended in the middle of a line */
    show_heat(l);
    GError *cause = NULL;
    job_listener listener = {take_line, has_all_results, l};
    bool ran = launcher_run(r->launcher, RACE_PROGRAM, (const char *[]){plan_path, NULL}, listener, &cause);
    progress_end();
    return ran || blame_plugin(l, cause, error);
}

bool race_run(race *r, GArray *heats, GError **error)
{
    for (guint i = 0; i < heats->len; i++)
        name_heat(r, &g_array_index(heats, heat, i));
    for (;;) {
        g_auto(launch) l = {r, r->common};
        plan_unfinished(&l, heats);
        if (l.plan.heats.count == 0)
            return true;
        if (!run_launch(&l, error))
            return false;
    }
}
