#include "tune/ledger.h"

#include "support/guard.h"
#include "support/problem.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>

#define LEDGER_FORMAT "collsim-tune"

struct tune_ledger {
    char *path, *steps;
    char *request; /* a digest */
    json_t *seconds;
    size_t steps_ended;
    double budget_s, spent_s;
    gint64 step_start;
};

static void digest_file(GChecksum *sum, const char *path)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, &length, NULL))
        g_checksum_update(sum, (const guchar *)text, (gssize)length);
}

static const char *or_empty(const char *text) { return text ? text : ""; }

static char *digest_of(const tune_request *r)
{
    g_autofree char *words = r->launcher ? g_strjoinv("\n", (char **)r->launcher->words) : NULL;
    g_autofree char *options =
        g_strdup_printf(COLLSIM_VERSION "\n%s\n%s\n%s\n%s\n%d %d %g", or_empty(words), or_empty(r->mpi),
                        or_empty(r->collectives), or_empty(r->sizes), r->placement.per_host, r->ranks, r->budget_s);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)options, -1);
    const char *files[] = {r->platform, r->placement.hostfile, r->profile, r->measured};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        digest_file(sum, files[i]);
    return g_strdup(g_checksum_get_string(sum));
}

static bool save(const tune_ledger *l, bool finished, GError **error)
{
    json_auto_t *json = json_pack("{ss ss sb sO}", "format", LEDGER_FORMAT, "request", l->request, "finished", finished,
                                  "seconds", l->seconds);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return g_file_set_contents(l->path, text, -1, error);
}

static bool check_outputs(const char *folder, bool is_ours, GError **error)
{
    static const char *const OUTPUTS[] = {LEDGER_FILE, STEPS_FOLDER, PLATFORM_FILE, RULES_FILE};
    for (size_t i = 0; i < G_N_ELEMENTS(OUTPUTS); i++) {
        g_autofree char *path = g_build_filename(folder, OUTPUTS[i], NULL);
        if (!is_ours && g_file_test(path, G_FILE_TEST_EXISTS))
            return bad_input(error, "%s is not from `collsim tune`, and would be replaced; give another --out", path);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR) && !guard_output(path, error))
            return false;
    }
    return true;
}

static bool forget_steps(const tune_ledger *l, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(l->steps, 0, error);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(l->steps, name, NULL);
        if (!guard_output(path, error))
            return false;
        if (g_unlink(path) != 0)
            return failure(error, "cannot remove %s: %s", path, g_strerror(errno));
    }
    return dir != NULL;
}

tune_ledger *ledger_open(const tune_request *request, GError **error)
{
    g_autoptr(tune_ledger) l = g_new0(tune_ledger, 1);
    *l = (tune_ledger){g_build_filename(request->folder, LEDGER_FILE, NULL),
                       g_build_filename(request->folder, STEPS_FOLDER, NULL),
                       digest_of(request),
                       json_array(),
                       .budget_s = request->budget_s,
                       .step_start = g_get_monotonic_time()};
    json_auto_t *stored = json_load_file(l->path, 0, NULL);
    json_t *seconds = NULL;
    const char *format = "", *earlier = "";
    int finished = false;
    json_unpack(stored, "{ss ss sb so}", "format", &format, "request", &earlier, "finished", &finished, "seconds",
                &seconds);
    if (g_mkdir_with_parents(request->folder, 0777) != 0) {
        bad_input(error, "cannot make %s: %s", request->folder, g_strerror(errno));
        return NULL;
    }
    if (!check_outputs(request->folder, g_str_equal(format, LEDGER_FORMAT), error))
        return NULL;
    /* The same launcher may reach another machine by now. */
    bool resumes = g_str_equal(earlier, l->request) && !(finished && request->launcher);
    if (resumes)
        json_array_extend(l->seconds, seconds);
    if (resumes && request->launcher)
        note("resuming the tuning in %s", request->folder);
    g_mkdir(l->steps, 0777);
    return (resumes || forget_steps(l, error)) && save(l, false, error) ? g_steal_pointer(&l) : NULL;
}

void ledger_free(tune_ledger *l)
{
    json_decref(l->seconds);
    g_free(l->path);
    g_free(l->steps);
    g_free(l->request);
    g_free(l);
}

const char *ledger_steps(const tune_ledger *l) { return l->steps; }

void ledger_announce(const tune_ledger *l, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_printerr("collsim: %3.0f of %.0f s: %s\n", l->spent_s, l->budget_s, text);
}

bool ledger_end_step(tune_ledger *l, GError **error)
{
    gint64 now = g_get_monotonic_time();
    if (l->steps_ended == json_array_size(l->seconds))
        json_array_append_new(l->seconds, json_real((double)(now - l->step_start) / G_USEC_PER_SEC));
    l->spent_s += json_number_value(json_array_get(l->seconds, l->steps_ended++));
    l->step_start = now;
    return save(l, false, error);
}

bool ledger_finish(tune_ledger *l, GError **error) { return save(l, true, error); }

double ledger_spent(const tune_ledger *l) { return l->spent_s; }

double ledger_left(const tune_ledger *l, double share) { return share * l->budget_s - l->spent_s; }
