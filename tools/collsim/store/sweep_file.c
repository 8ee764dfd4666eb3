#include "store/sweep_file.h"

#include "store/files.h"
#include "store/manifest.h"
#include "support/json_fields.h"
#include "support/problem.h"

enum { FORMAT = 1 };

bool holds_sweep(const char *dir) { return folder_holds(dir, SWEEP_FILE_NAME) && !folder_holds(dir, MANIFEST_NAME); }

json_t *sweep_file_read(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, SWEEP_FILE_NAME, NULL);
    json_auto_t *file = json_load_file(path, 0, NULL);
    json_int_t format = integer_at(file, "collsim_sweep");
    if (format == FORMAT && json_is_string(json_object_get(file, "figure")))
        return json_incref(file);
    bad_input(error,
              format > FORMAT ? "%s is of a later collsim; use that one"
                              : "%s is damaged or not collsim's; move it away",
              path);
    return NULL;
}

bool sweep_file_write(const char *dir, const json_t *file, GError **error)
{
    g_autofree char *path = g_build_filename(dir, SWEEP_FILE_NAME, NULL);
    return write_json(path, file, REPLACE, error);
}

json_t *sweep_file_begin(const char *dir, const char *figure_words, GError **error)
{
    if (!*dir || folder_holds(dir, MANIFEST_NAME) ||
        (g_file_test(dir, G_FILE_TEST_EXISTS) && !g_file_test(dir, G_FILE_TEST_IS_DIR))) {
        bad_input(error, "--out '%s' holds a study or is no directory, and is left as it is; give another", dir);
        return NULL;
    }
    if (!holds_sweep(dir)) {
        json_auto_t *fresh = json_pack("{si ss}", "collsim_sweep", FORMAT, "figure", figure_words);
        return sweep_file_write(dir, fresh, error) ? json_incref(fresh) : NULL;
    }
    json_auto_t *file = sweep_file_read(dir, error);
    const char *swept = json_string_value(json_object_get(file, "figure"));
    if (file && !g_str_equal(swept, figure_words))
        bad_input(error, "%s holds a sweep of the %s, and is left as it is; give another --out", dir, swept);
    return file && g_str_equal(swept, figure_words) ? json_incref(file) : NULL;
}
