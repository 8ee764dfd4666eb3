#include "plugin/compile.h"

#include "collectives/facts.h"
#include "measure/trial.h"
#include "support/guard.h"
#include "support/memfile.h"
#include "support/problem.h"

#include <string.h>

static void plugin_free(void *item)
{
    plugin *p = item;
    g_free(p->name);
    g_free(p->function);
    g_free(p->library);
    g_free(p->own_header);
    g_free(p);
}

/* True if it exits with 0. The memory files stay open for it. */
static bool run(const char *const *argv, bool quietly, char **output, GError **error)
{
    int status;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | (quietly ? G_SPAWN_STDERR_TO_DEV_NULL : 0);
    return g_spawn_sync(NULL, (char **)argv, NULL, flags, NULL, NULL, output, NULL, &status, error) && status == 0;
}

/* Debian tells its wrappers apart by a suffix. Elsewhere, the user's PATH holds the right one. */
static char *compiler_of(const char *mpi)
{
    if (g_str_equal(mpi, "smpi"))
        return g_strdup("smpicc");
    if (*COLL_MPICC)
        return g_strdup(COLL_MPICC);
    g_autofree char *suffixed = g_strconcat("mpicc.", mpi, NULL);
    char *found = g_find_program_in_path(suffixed);
    return found ? found : g_strdup("mpicc");
}

/* Finds the function: the one named as the file is, or else the only one that is not static. */
static bool read_symbols(plugin *p, const char *path, const char *library, GError **error)
{
    g_autofree char *listing = NULL;
    if (!run((const char *[]){"nm", "--defined-only", "--portability", library, NULL}, false, &listing, error))
        return !*error && failure(error, "%s: nm cannot read the compiled plug-in", path);
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    const char *wanted = p->name + strlen(PLUGIN_PREFIX), *found = NULL;
    int functions = 0;
    for (char **line = lines; *line; line++) {
        char *kind = strchr(*line, ' ');
        /* The C runtime's own start with '_', but for one flag. */
        if (!kind || **line == '_' || g_str_has_prefix(*line, "completed.0 "))
            continue;
        *kind++ = '\0';
        p->has_globals |= strchr("bBdD", *kind) != NULL;
        functions += *kind == 'T';
        if (*kind == 'T' && g_strcmp0(found, wanted) != 0)
            found = *line;
    }
    if (functions != 1 && g_strcmp0(found, wanted) != 0)
        return bad_input(error, "%s has %d functions that are not static; leave one, or name it %s", path, functions,
                         wanted);
    p->function = g_strdup(found);
    return true;
}

static bool check_signature(const plugin *p, const char *path, const char *source, const collective *which,
                            const char *compiler, GError **error)
{
    g_autoptr(GString) type = g_string_new(NULL);
    g_string_printf(type, "int (*)(%s)", facts_of(which)->plugin_parameters);
    g_autoptr(GString) plain = g_string_new(type->str);
    g_string_replace(type, "CONST ", "const ", 0);
    g_string_replace(plain, "CONST ", "", 0);
    /* The two types may be the same, so one _Generic cannot list both. */
    g_autofree char *text = g_strdup_printf("#include <mpi.h>\n_Static_assert(_Generic(&%s, %s: 1, default: 0) || "
                                            "_Generic(&%s, %s: 1, default: 0), \"\");\n",
                                            p->function, type->str, p->function, plain->str);
    char *test = memfile_new(text, error);
    bool matches = test && run((const char *[]){compiler, "-c", "-fsyntax-only", "-include", source, "-xc", test, NULL},
                               true, NULL, error);
    g_clear_pointer(&test, memfile_free);
    return matches || (!*error && bad_input(error, "%s: %s does not fit %s; declare it as int %s%s", path, p->function,
                                            which->name, p->function, type->str + strlen("int (*)")));
}

/* The files that the compiler reads, but for the system's. It lists them as a rule for make. */
static GPtrArray *list_sources(const char *source, const char *compiler)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rule = NULL;
    if (!run((const char *[]){compiler, "-c", "-MM", "-MT", "", source, NULL}, true, &rule, NULL))
        return paths;
    g_auto(GStrv) words = g_regex_split_simple("(?:\\\\\\n|(?<!\\\\)\\s)+", rule, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autoptr(GString) path = g_string_new(*word);
        g_string_replace(path, "\\ ", " ", 0);
        g_string_replace(path, "\\#", "#", 0);
        g_string_replace(path, "$$", "$", 0);
        if (g_file_test(path->str, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_strdup(path->str));
    }
    return paths;
}

static bool is_mpi_header(const char *path, const GPtrArray *all)
{
    for (guint i = 0; i < all->len; i++) {
        const char *other = all->pdata[i];
        if (g_str_has_suffix(other, "/mpi.h") && strncmp(path, other, strlen(other) - strlen("mpi.h")) == 0)
            return true;
    }
    return g_regex_match_simple("/include/(smpi|simgrid|xbt)[/.]", path, G_REGEX_RAW, 0);
}

/* The file and its headers are inputs, which no output may replace. */
static void note_sources(plugin *p, const char *source, const char *compiler)
{
    guard_input(source);
    g_autoptr(GPtrArray) paths = list_sources(source, compiler);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        guard_input(path);
        if (!p->own_header && !is_mpi_header(path, paths) && !g_str_equal(path, source))
            p->own_header = g_strdup(path);
    }
}

static bool build(plugin *p, const char *path, const collective *which, const char *mpi, GError **error)
{
    if (!g_str_has_suffix(path, ".c") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return bad_input(error, "--plugin %s: give a C file that exists", path);
    /* An absolute path cannot be taken for an option. */
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    g_autofree char *compiler = compiler_of(mpi);
    note_sources(p, source, compiler);
    char *library = memfile_new("", error);
    const char *const for_smpicc[] = {compiler, "-O2", "-pipe", source, "-o", library, NULL};
    /* -Bsymbolic keeps a function of the program's from standing in for the plug-in's own. */
    const char *const for_mpicc[] = {
        compiler, "-O2", "-pipe", source, "-o", library, "-shared", "-fPIC", "-Wl,-Bsymbolic,-z,defs", "-lm", NULL};
    /* smpicc makes a library by itself. */
    const char *const *words = g_str_equal(mpi, "smpi") ? for_smpicc : for_mpicc;
    bool built = library && run(words, false, NULL, error);
    if (!built && !*error)
        bad_input(error, "%s does not compile; the compiler's messages are above", path);
    built = built && read_symbols(p, path, library, error) &&
            check_signature(p, path, source, which, compiler, error) &&
            g_file_get_contents(library, &p->library, &p->library_size, error);
    g_clear_pointer(&library, memfile_free);
    return built;
}

/* A full name has no comma or space. */
static char *name_for(const char *path)
{
    enum { LONGEST = 100 };
    g_autofree char *stem = g_path_get_basename(path);
    if (g_str_has_suffix(stem, ".c"))
        stem[strlen(stem) - 2] = '\0';
    return g_strdup_printf(PLUGIN_PREFIX "%.*s", LONGEST,
                           g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-.", '_'));
}

static gboolean same_name(const void *a, const void *b)
{
    return g_str_equal(((const plugin *)a)->name, ((const plugin *)b)->name);
}

GPtrArray *plugins_compile(char *const *paths, const collective *which, const char *mpi, GError **error)
{
    g_autoptr(GPtrArray) plugins = g_ptr_array_new_with_free_func(plugin_free);
    for (; paths && *paths; paths++) {
        plugin *p = g_new0(plugin, 1);
        p->name = name_for(*paths);
        bool repeated = g_ptr_array_find_with_equal_func(plugins, p, same_name, NULL);
        g_ptr_array_add(plugins, p);
        if (!facts_of(which)->plugin_parameters)
            bad_input(error, "--plugin needs a collective that MPI has, and %s is none", which->name);
        else if (repeated)
            bad_input(error, "two plug-ins would be named %s; rename %s", p->name, *paths);
        if (*error || (mpi && !build(p, *paths, which, mpi, error)))
            return NULL;
    }
    return g_steal_pointer(&plugins);
}
