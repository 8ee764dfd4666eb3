#include "support/drop_in.h"

#include "support/problem.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *title;
    const char *launcher;
    const char *option, *equals; /* a variable reaches the ranks as OPTION NAME EQUALS VALUE */
} mpi_library;

static const mpi_library libraries[] = {
    {"openmpi", "Open MPI", "mpirun", " -x ", "="},
    {"mpich", "MPICH", "mpiexec", " -genv ", " "},
    {"mpi", "the MPI that it was built for", "mpiexec env", " ", "="},
    {"smpi", "SMPI"}, /* it cannot preload */
};

char *drop_in_library(const char *mpi)
{
    /* An installation may have lib64 or the like, and a build tree always has lib. */
    static const char *const folders[] = {COLLSIM_LIBDIR, "lib"};
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *prefix = g_canonicalize_filename("../..", executable ? executable : "/");
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_canonicalize_filename(folders[i], prefix);
        g_autofree char *path = g_strdup_printf("%s/libcoll-pmpi-%s.so", folder, mpi);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void add_variable(GString *line, const mpi_library *mpi, const char *name, const char *value)
{
    g_autofree char *word = text_shell_word(value);
    g_string_append_printf(line, "%s%s%s%s", mpi->option, name, mpi->equals, word);
}

static char *preloading_command(const char *launcher, const mpi_library *mpi, const char *library, const char *rules)
{
    GString *line = g_string_new(launcher);
    g_autofree char *folder = g_path_get_dirname(library), *name = g_path_get_basename(library);
    /* The loader splits LD_PRELOAD at spaces, but not its search path. */
    bool has_space = strchr(folder, ' ');
    if (has_space) {
        add_variable(line, mpi, "LD_LIBRARY_PATH", folder);
        g_string_append(line, "\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"");
    }
    add_variable(line, mpi, "LD_PRELOAD", has_space ? name : library);
    add_variable(line, mpi, "COLL_RULES", rules);
    return g_string_free(g_string_append(line, " ./program"), false);
}

/* Ranks on other hosts may start in another directory. */
static char *absolute_path(const char *path)
{
    g_autofree char *here = g_get_current_dir();
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
}

/* NULL if the PATH has no such program. */
static char *file_of_program(const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    return found ? realpath(found, NULL) : NULL;
}

/* Debian gives each MPI's launchers its name as a suffix, and the plain names to just one of them. */
static char *launcher_of(const mpi_library *mpi)
{
    g_autofree char *plain = file_of_program(mpi->launcher);
    g_autofree char *suffixed = g_strconcat(mpi->launcher, ".", mpi->name, NULL), *own = file_of_program(suffixed);
    for (size_t i = 0; own && plain && i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *name = g_strconcat(mpi->launcher, ".", libraries[i].name, NULL), *file = file_of_program(name);
        if (&libraries[i] != mpi && g_strcmp0(file, plain) == 0)
            return g_steal_pointer(&suffixed);
    }
    return g_strdup(mpi->launcher);
}

static char *command_for(const mpi_library *mpi, const char *rules)
{
    g_autofree char *library = drop_in_library(mpi->name);
    if (!library)
        return NULL;
    g_autofree char *path = absolute_path(rules);
    g_autofree char *launcher = mpi->launcher ? launcher_of(mpi) : NULL;
    if (launcher)
        return preloading_command(launcher, mpi, library, path);
    g_autofree char *word = text_shell_word(path);
    return g_strdup_printf("collsim exec --rules %s " UNKNOWN_JOB " ./program", word);
}

char *drop_in_command(const char *mpi, const char *rules)
{
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (g_str_equal(libraries[i].name, mpi))
            return command_for(&libraries[i], rules);
    return NULL;
}

/* `env` before the program works with every launcher. */
char *drop_in_launch(const char *mpi, char *const *launcher, const char *rules)
{
    g_autofree char *library = drop_in_library(mpi), *path = absolute_path(rules), *rules_word = text_shell_word(path);
    g_autoptr(GString) start = g_string_new(NULL);
    for (char *const *word = launcher; *word; word++) {
        g_autofree char *quoted = text_shell_word(*word);
        g_string_append_printf(start, "%s ", quoted);
    }
    if (g_str_equal(mpi, "smpi"))
        return g_strv_contains((const char *const *)launcher, "exec")
                   ? g_strdup_printf("%s--rules %s ./program", start->str, rules_word)
                   : drop_in_command(mpi, rules);
    g_string_append(start, "env");
    return preloading_command(start->str, &(mpi_library){.option = " ", .equals = "="}, library, path);
}

char *drop_in_commands(const char *rules, const char *indent)
{
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *line = command_for(&libraries[i], rules);
        if (line)
            g_string_append_printf(lines, "%s%s    # %s\n", indent, line, libraries[i].title);
    }
    return g_string_free(lines, false);
}

void drop_in_note(const char *rules)
{
    bool saved = !names_standard_output(rules);
    g_autofree char *lines = drop_in_commands(saved ? rules : "rules.json", "    ");
    if (*lines)
        note("%suse the rules with:\n%s", saved ? "" : "save the output as rules.json, and ", g_strchomp(lines));
}
