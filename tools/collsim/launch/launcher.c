#include "launch/launcher.h"

#include "support/drop_in.h"
#include "support/problem.h"

#include <string.h>

char **launcher_split_off(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++)
        if (g_str_equal(argv[i], "--")) {
            *argc = i;
            argv[i] = NULL;
            return argv + i + 1;
        }
    return argv + *argc;
}

bool parse_mpi(const char *text, const char **mpi, GError **error)
{
    static const char *const names[] = {"openmpi", "mpich", "smpi", "mpi"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(names[i], text) == 0) {
            *mpi = names[i];
            return true;
        }
    return bad_input(error, "--mpi %s: give openmpi, mpich or smpi", text);
}

/* Parts of the path of a launcher's executable, once its links are followed. */
static const struct {
    const char *sign, *mpi;
} signs[] = {{"orterun", "openmpi"}, {"prterun", "openmpi"}, {"openmpi", "openmpi"},
             {"hydra", "mpich"},     {"mpich", "mpich"},     {"smpirun", "smpi"}};

static const char *mpi_of_program(const char *word)
{
    g_autofree char *found = g_find_program_in_path(word), *path = found ? realpath(found, NULL) : NULL;
    for (size_t i = 0; path && i < G_N_ELEMENTS(signs); i++)
        if (strstr(path, signs[i].sign))
            return signs[i].mpi;
    return NULL;
}

static bool is_built(const char *mpi)
{
    g_autofree char *library = drop_in_library(mpi);
    return library;
}

/* A launcher may stand behind other words, as in `timeout 600 mpirun`. */
static const char *guess_mpi(char *const *words)
{
    const char *mpi = NULL;
    for (char *const *word = words; *word && !mpi; word++)
        mpi = g_str_has_suffix(*word, "collsim") && g_strcmp0(word[1], "exec") == 0 ? "smpi" : mpi_of_program(*word);
    if (is_built("mpi") && g_strcmp0(mpi, "smpi") != 0)
        return "mpi";
    return mpi ? mpi : mpi_of_program("mpirun");
}

bool launcher_init(launcher *l, char *const *words, const char *mpi, GError **error)
{
    *l = (launcher){.words = words, .patience_s = DEFAULT_PATIENCE_S};
    if (!*words)
        return bad_input(error, "the launcher is missing; end the command with, for example, -- mpirun -n 96");
    g_autofree char *program = g_find_program_in_path(*words);
    if (!program)
        return bad_input(error, "cannot run the launcher '%s': there is no such program", *words);
    if (!mpi && !(mpi = guess_mpi(words)))
        return bad_input(error, "cannot tell which MPI '%s' starts; give --mpi openmpi, mpich or smpi", *words);
    if (!parse_mpi(mpi, &l->mpi, error))
        return false;
    return is_built(l->mpi) ||
           bad_input(error, "this collsim was built without %s; install its headers, and build again", l->mpi);
}

bool launcher_run(const launcher *l, const char *name, const char *const *arguments, job_listener listener,
                  GError **error)
{
    g_autofree char *command = g_file_read_link("/proc/self/exe", NULL),
                    *folder = g_path_get_dirname(command ? command : ".");
    g_autofree char *program = g_strdup_printf("%s/%s-%s", folder, name, l->mpi);
    if (!g_file_test(program, G_FILE_TEST_IS_REGULAR))
        return failure(error, "%s is missing; install collsim again", program);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)l->words);
    g_strv_builder_add(builder, program);
    if (arguments)
        g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return supervise(argv, l->patience_s, listener, error);
}
