#include "support/guard.h"

#include "support/problem.h"
#include "support/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_LINKS = 40 }; /* as many as Linux follows */

/* What a study keeps in its directory: see docs/studies.md. */
#define STUDY_MANIFEST "study.json"
#define STUDY_MARK "\"collsim_study\""
static const char *const study_names[] = {STUDY_MANIFEST,  "inputs",      "points",  "collsim-slurm",
                                          "collsim-races", "report.html", "figures", NULL};

/* Each maps a file to the path by which the user named it. Inputs go by inode, which hard links share. Outputs may not
 * exist yet, so they go by destination. */
static GHashTable *inputs, *announced, *written;

static const char *recall(GHashTable *files, const char *key)
{
    return files && key ? g_hash_table_lookup(files, key) : NULL;
}

static void remember(GHashTable **files, const char *key, const char *path)
{
    if (!*files)
        *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (key && !recall(*files, key))
        g_hash_table_insert(*files, g_strdup(key), g_strdup(path));
}

/* NULL unless a regular file is there. */
static char *inode_of(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static bool is_stream(const char *path)
{
    struct stat status;
    return names_standard_output(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

char *guard_destination(const char *path)
{
    g_autofree char *reached = g_strdup(path);
    for (int links = 0;; links++) {
        g_autofree char *folder = g_path_get_dirname(reached), *name = g_path_get_basename(reached);
        g_autofree char *real_folder = realpath(folder, NULL), *target = g_file_read_link(reached, NULL);
        if (!real_folder)
            return g_canonicalize_filename(reached, NULL);
        if (!target || links == MOST_LINKS)
            return g_build_filename(real_folder, name, NULL);
        g_free(reached);
        reached = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(real_folder, target, NULL);
    }
}

static bool is_study(const char *folder)
{
    g_autofree char *manifest = g_build_filename(folder, STUDY_MANIFEST, NULL), *text = NULL;
    return g_file_test(manifest, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(manifest, &text, NULL, NULL) &&
           strstr(text, STUDY_MARK);
}

/* The directory of the study that an absolute path belongs to, or NULL. */
static char *study_owning(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_strv_contains(study_names, name) && is_study(folder))
        return g_steal_pointer(&folder);
    return g_str_equal(folder, path) ? NULL : study_owning(folder);
}

static bool spares_studies(const char *path, const char *destination, GError **error)
{
    /* The path as it was typed counts too, since a study's folder may be a link to another disk. */
    g_autofree char *typed = g_canonicalize_filename(path, NULL), *owner = study_owning(destination);
    if (!owner)
        owner = study_owning(typed);
    return !owner || bad_input(error, "%s belongs to the study in %s; write to another file", path, owner);
}

static bool spares_inputs(const char *path, GError **error)
{
    g_autofree char *inode = inode_of(path);
    const char *input = recall(inputs, inode);
    return !input || bad_input(error, "writing %s would replace the input %s; write to another file", path, input);
}

static bool add_output(GHashTable **outputs, const char *path, GError **error)
{
    if (is_stream(path))
        return true;
    g_autofree char *destination = guard_destination(path);
    const char *other = recall(*outputs, destination);
    if (other)
        return bad_input(error, "the outputs %s and %s are one file; give each its own", other, path);
    if (!spares_inputs(path, error) || !spares_studies(path, destination, error))
        return false;
    remember(outputs, destination, path);
    return true;
}

void guard_input(const char *path)
{
    g_autofree char *inode = inode_of(path);
    remember(&inputs, inode, path);
}

bool guard_output(const char *path, GError **error) { return add_output(&announced, path, error); }

bool guard_write(const char *path, GError **error) { return add_output(&written, path, error); }

bool guard_study_write(const char *path, GError **error) { return spares_inputs(path, error); }
