#include "job/images.h"

#include "job/elf_file.h"
#include "support/pattern.h"
#include "support/problem.h"

#include <dlfcn.h>

#define SIMGRID_LIBRARY "libsimgrid.so"

/* These hold the state of the whole process. */
#define COMPILER_RUNTIME \
    "(^|/)lib(gfortran|quadmath|gomp|omp|iomp5|stdc\\+\\+|c\\+\\+|c\\+\\+abi|gcc_s|atomic|flang\\w*|[a-z]*san)\\.so"

/* Some are large, or start threads as they load. */
#define SYSTEM_LIBRARY "^(/usr)?/lib(32|64)?/"

typedef struct {
    const char *program, *also;
    GHashTable *found;        /* each library's path by its name; NULL until one is wanted */
    GPtrArray *paths, *files; /* of those that are copied */
} finder;

static GString *read_object(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, &cause) : NULL;
    if (file)
        return g_string_new_len(g_mapped_file_get_contents(file), (gssize)g_mapped_file_get_length(file));
    bad_input(error, "cannot run %s: %s", path, cause ? cause->message : "there is no such file; check its path");
    return NULL;
}

/* The loader knows the program's run paths, and where $ORIGIN is. A name that it lacks fails when the job starts. */
static GHashTable *ask_loader(const char *program)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *whole = realpath(program, NULL), *listing = NULL;
    char *words[] = {"ldd", whole, NULL};
    g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL, NULL,
                 NULL);
    g_auto(GStrv) lines = g_strsplit(listing ? listing : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = pattern_groups("^(.*?)(?: => (.*))? \\(0x[0-9a-f]+\\)$", *line);
        if (parts)
            g_hash_table_insert(found, g_strdup(parts[1]), g_strdup(*parts[2] ? parts[2] : parts[1]));
    }
    return found;
}

/* NULL if the loader can be left to it. */
static const char *path_of(finder *f, const char *name)
{
    void *loaded = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (loaded) {
        dlclose(loaded);
        return NULL;
    }
    if (!f->found)
        f->found = ask_loader(f->program);
    return g_hash_table_lookup(f->found, name);
}

static bool is_asked_for(const finder *f, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) wanted = g_strsplit(f->also ? f->also : "", ";", -1);
    for (char **each = wanted; *each; each++) {
        g_autofree char *start = g_path_get_basename(*each);
        if (g_str_has_prefix(name, start))
            return true;
    }
    return false;
}

static bool calls_mpi(const GString *file)
{
    g_auto(GStrv) needs = elf_needs(file);
    for (char **name = needs; *name; name++)
        if (g_str_has_prefix(*name, SIMGRID_LIBRARY))
            return true;
    return false;
}

/* Gives its place among the copied ones, or false if all processes share it. */
static bool take_library(const finder *f, const char *path, guint *place)
{
    if (g_ptr_array_find_with_equal_func(f->paths, path, g_str_equal, place))
        return true;
    g_autoptr(GString) file = read_object(path, NULL);
    if (!file || (!is_asked_for(f, path) && (pattern_matches(COMPILER_RUNTIME, path) ||
                                             (pattern_matches(SYSTEM_LIBRARY, path) && !calls_mpi(file)))))
        return false;
    if (elf_has_static_tls(file) && !is_asked_for(f, path)) {
        note("all processes share the globals of %s, since its static thread-local storage allows few copies", path);
        return false;
    }
    *place = f->paths->len;
    g_ptr_array_add(f->paths, (char *)path);
    g_ptr_array_add(f->files, g_steal_pointer(&file));
    return true;
}

/* Takes the file over. */
static image prepare(finder *f, GString *file)
{
    g_auto(GStrv) needs = elf_needs(file);
    guint count = g_strv_length(needs);
    g_autoptr(GString) names = g_string_new(NULL);
    g_autofree gssize *offsets = g_new(gssize, count);
    image made = {.slots = g_new(path_slot, count)};
    for (guint i = 0; i < count; i++) {
        bool is_simgrid = g_str_has_prefix(needs[i], SIMGRID_LIBRARY);
        const char *path = is_simgrid ? NULL : path_of(f, needs[i]);
        guint library = 0;
        offsets[i] = is_simgrid || path ? (gssize)names->len : -1;
        if (is_simgrid || (path && take_library(f, path, &library))) {
            made.slots[made.slot_count++] = (path_slot){names->len, is_simgrid ? SIMGRID_ITSELF : (int)library};
            g_string_append_len(names, (char[PATH_SLOT_BYTES]){0}, PATH_SLOT_BYTES);
        } else if (path) { /* a copy has another $ORIGIN */
            g_string_append_len(names, path, (gssize)strlen(path) + 1);
        }
    }
    elf_weaken_unique_symbols(file);
    size_t start = names->len > 0 ? elf_redirect_needs(file, names, offsets) : 0;
    for (int i = 0; i < made.slot_count; i++)
        made.slots[i].offset += start;
    made.size = file->len;
    made.bytes = g_string_free(file, false);
    return made;
}

bool images_read(const char *path, const char *also, image_list *images, GError **error)
{
    GString *program = read_object(path, error);
    if (!program)
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new(), files = g_ptr_array_new();
    g_ptr_array_add(paths, (char *)path);
    g_ptr_array_add(files, program);
    finder f = {path, also, NULL, paths, files};
    for (; images->count < (int)files->len; images->count++) {
        images->at = g_renew(image, images->at, images->count + 1);
        images->at[images->count] = prepare(&f, files->pdata[images->count]);
    }
    g_clear_pointer(&f.found, g_hash_table_unref);
    return true;
}

void images_clear(image_list *images)
{
    for (int i = 0; i < images->count; i++) {
        g_free(images->at[i].bytes);
        g_free(images->at[i].slots);
    }
    g_free(images->at);
}
