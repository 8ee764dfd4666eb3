#include "store/store.h"

#include "store/files.h"
#include "store/inputs.h"
#include "store/made_by.h"
#include "store/manifest.h"
#include "store/rebuild.h"
#include "store/record.h"
#include "store/sweep_file.h"
#include "study/run.h"
#include "support/number_list.h"
#include "support/problem.h"

#include <unistd.h>

struct store {
    char *dir;
    json_t *manifest;
    GHashTable *records; /* by file name; NULL for a damaged one */
    study study;
};

void store_free(store *st)
{
    if (!st)
        return;
    study_clear(&st->study);
    g_hash_table_unref(st->records);
    json_decref(st->manifest);
    g_free(st->dir);
    g_free(st);
}

static store *store_new(const char *dir)
{
    store *st = g_new0(store, 1);
    st->dir = g_strdup(dir);
    st->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)record_free);
    return st;
}

const study *store_study(const store *st) { return &st->study; }
void store_use_race(store *st, struct race *race) { st->study.race = race; }
const char *store_dir(const store *st) { return st->dir; }
const json_t *store_manifest(const store *st) { return st->manifest; }

bool store_refresh(store *st, GError **error)
{
    g_autofree char *folder = g_build_filename(st->dir, POINTS_FOLDER, NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_regex_match_simple("^[0-9]+-[0-9]+\\.json$", name, G_REGEX_RAW, 0))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        record *read = record_read(path, manifest_id(st->manifest));
        bool known_damaged = g_hash_table_contains(st->records, name) && !g_hash_table_lookup(st->records, name);
        if (!read && !known_damaged)
            note("%s is damaged or of another study, so it counts as missing", path);
        g_hash_table_insert(st->records, g_strdup(name), read);
    }
    return listing != NULL;
}

static const record *find_record(const store *st, int ranks, int64_t bytes)
{
    g_autofree char *name = record_name(ranks, bytes);
    return g_hash_table_lookup(st->records, name);
}

const result_list *store_point(const store *st, int ranks, int64_t bytes)
{
    const record *found = find_record(st, ranks, bytes);
    return found ? found->rows : NULL;
}

bool store_lacks(const store *st, int ranks, int64_t bytes, int64_t memory)
{
    const record *found = find_record(st, ranks, bytes);
    return !found || record_is_outgrown(found, &st->study, memory);
}

static GList *whole_records(const store *st) { return g_list_remove_all(g_hash_table_get_values(st->records), NULL); }

result_list *store_rows(const store *st)
{
    result_list *rows = result_list_new();
    g_autoptr(GList) records = whole_records(st);
    for (const GList *each = records; each; each = each->next)
        result_list_extend(rows, ((const record *)each->data)->rows);
    result_list_sort(rows);
    return rows;
}

/* The limits are the greatest that any point had, unless this machine is smaller. */
static bool rebuild_from_records(store *st, GError **error)
{
    g_autoptr(GList) records = whole_records(st);
    if (!records)
        return bad_input(error, "%s has no finished point yet; repeat its `collsim study` command", st->dir);
    double timeout = 0;
    int64_t memory = 0;
    for (const GList *each = records; each; each = each->next) {
        const record *r = each->data;
        timeout = fmax(timeout, r->timeout_s > 0 ? r->timeout_s : INFINITY);
        memory = MAX(memory, r->memory);
    }
    study *s = &st->study;
    const result *any = result_at(((const record *)records->data)->rows, 0);
    if (!manifest_study(st->manifest, st->dir, any->ranks, any->bytes, memory, s, error))
        return false;
    s->timeout = isinf(timeout) ? 0 : timeout;
    int64_t installed = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    if (s->memory > installed)
        s->memory = installed / 2;
    g_array_set_size(s->ranks, 0);
    g_array_set_size(s->sizes, 0);
    for (const GList *each = records; each; each = each->next) {
        const result *first = result_at(((const record *)each->data)->rows, 0);
        numbers_insert(s->ranks, first->ranks);
        numbers_insert(s->sizes, first->bytes);
    }
    return true;
}

store *store_open(const char *dir, GError **error)
{
    if (holds_sweep(dir)) {
        bad_input(error, "%s holds a sweep; give one of its studies, such as %s/as-given", dir, dir);
        return NULL;
    }
    g_autoptr(store) st = store_new(dir);
    bool opened =
        (st->manifest = manifest_read(dir, error)) && store_refresh(st, error) && rebuild_from_records(st, error);
    return opened ? g_steal_pointer(&st) : NULL;
}

/* The manifest is written first, so the other names are the user's unless it is there too. */
static bool may_claim(const char *dir, GError **error)
{
    if (!*dir || (g_file_test(dir, G_FILE_TEST_EXISTS) && !g_file_test(dir, G_FILE_TEST_IS_DIR)))
        return bad_input(error, "--out '%s' is not a directory; give another name", dir);
    if (holds_sweep(dir))
        return bad_input(error, "%s holds a sweep, and is left as it is; add its --vary, or give another --out", dir);
    const char *taken = folder_holds(dir, INPUTS_FOLDER)   ? INPUTS_FOLDER
                        : folder_holds(dir, POINTS_FOLDER) ? POINTS_FOLDER
                                                           : NULL;
    return folder_holds(dir, MANIFEST_NAME) || !taken ||
           bad_input(error, "%s already has '%s', a name that a study needs; give another --out", dir, taken);
}

static bool claim(const char *dir, const json_t *manifest, GError **error)
{
    if (!may_claim(dir, error))
        return false;
    g_autofree char *path = g_build_filename(dir, MANIFEST_NAME, NULL);
    return folder_holds(dir, MANIFEST_NAME) || write_json(path, manifest, KEEP_FIRST, error);
}

/* Takes the difference over. True if there is none. */
static bool refuse_other(const char *dir, char *difference, GError **error)
{
    g_autofree char *text = difference;
    return !text ||
           bad_input(error, "%s holds a study made with %s, and is left as it is; give another --out", dir, text);
}

bool store_check_job(const char *dir, const real_job *job, char **platform, GError **error)
{
    if (!*dir || !folder_holds(dir, MANIFEST_NAME))
        return may_claim(dir, error);
    json_auto_t *manifest = manifest_read(dir, error);
    if (!manifest || !refuse_other(dir, manifest_other_job(manifest, job), error))
        return false;
    *platform = g_build_filename(dir, manifest_origin(manifest).platform_copy, NULL);
    return true;
}

static void free_string(gpointer text) { g_string_free(text, true); }

/* The study runs on the copies, so that it cannot see a file change halfway. */
static bool rebuild_as_asked(store *st, const study *asked, GError **error)
{
    study *s = &st->study;
    if (!manifest_study(st->manifest, st->dir, (int)g_array_index(asked->ranks, int64_t, 0),
                        g_array_index(asked->sizes, int64_t, 0), asked->memory, s, error))
        return false;
    g_array_append_vals(g_array_set_size(s->ranks, 0), asked->ranks->data, asked->ranks->len);
    g_array_append_vals(g_array_set_size(s->sizes, 0), asked->sizes->data, asked->sizes->len);
    s->jobs = asked->jobs;
    s->timeout = asked->timeout;
    s->verbose = asked->verbose;
    if (s->on_machine) { /* its own have only names */
        g_ptr_array_unref(s->plugins);
        s->plugins = g_ptr_array_ref(asked->plugins);
    }
    return true;
}

store *store_begin(const char *dir, const study_options *options, GError **error)
{
    g_autoptr(store) st = store_new(dir);
    g_auto(study) asked = {0};
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(free_string);
    json_auto_t *wanted = NULL;
    if (!study_from_options(options, &asked, error) || !(wanted = manifest_new(options, &asked, contents, error)) ||
        !claim(dir, wanted, error) || !(st->manifest = manifest_read(dir, error)))
        return NULL;
    if (!refuse_other(dir, manifest_difference(st->manifest, wanted), error))
        return NULL;
    bool begun = inputs_write_copies(json_object_get(st->manifest, "inputs"), dir, contents, error) &&
                 rebuild_as_asked(st, &asked, error) && store_refresh(st, error);
    return begun ? g_steal_pointer(&st) : NULL;
}

static bool keep_point(result_list *rows, void *user, GError **error)
{
    store *st = user;
    char *name = record_name(result_at(rows, 0)->ranks, result_at(rows, 0)->bytes);
    g_autofree char *path = g_build_filename(st->dir, POINTS_FOLDER, name, NULL);
    record *made = record_new(&st->study, rows);
    g_hash_table_insert(st->records, name, made);
    return record_write(made, path, manifest_id(st->manifest), error);
}

bool store_complete(store *st, int ranks, const int64_t *sizes, int count, GError **error)
{
    g_autofree char *other = made_by_difference(json_object_get(st->manifest, "made_by"));
    g_autoptr(GArray) lacking = g_array_new(false, false, sizeof(int64_t));
    for (int i = 0; i < count; i++)
        if (other ? !find_record(st, ranks, sizes[i]) : store_lacks(st, ranks, sizes[i], st->study.memory))
            g_array_append_val(lacking, sizes[i]);
    if (lacking->len == 0)
        return true;
    if (other)
        return bad_input(error,
                         "%s was made with %s, so this one cannot add points; repeat the study with another --out",
                         st->dir, other);
    return study_run(&st->study, ranks, numbers_of(lacking), (int)lacking->len, keep_point, st, error);
}
