#include "cli/command.h"
#include "simgrid/release.h"
#include "support/problem.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

#define COMMAND(name) extern const command name;
#include "commands.def"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &(name),
#include "commands.def"
    NULL};

static void print_usage(FILE *out)
{
    fputs("Usage: collsim COMMAND [OPTIONS]\n\n"
          "Finds the fastest MPI collective algorithm for a machine, by simulation.\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-10s%s\n", (*each)->name, (*each)->summary);
    fputs("\n`collsim COMMAND --help` lists a command's options.\n", out);
}

static bool dispatch(int argc, char **argv, GError **error)
{
    if (g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h") || g_str_equal(argv[0], "help")) {
        print_usage(stdout);
        return true;
    }
    if (g_str_equal(argv[0], "--version")) {
        simgrid_release simgrid = simgrid_loaded_release();
        printf("collsim %s, SimGrid %d.%d\n", COLLSIM_VERSION, simgrid.major, simgrid.minor);
        return true;
    }
    for (const command *const *each = commands; *each; each++)
        if (g_str_equal(argv[0], (*each)->name)) {
            g_autofree char *name = g_strconcat("collsim ", argv[0], NULL);
            g_set_prgname(name);
            return (*each)->run(argc, argv, error);
        }
    return bad_input(error, "unknown command '%s'; see `collsim --help`", argv[0]);
}

int main(int argc, char **argv)
{
    /* Text is UTF-8 and numbers have a decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_usage(stderr);
        return COLLSIM_BAD_INPUT;
    }
    g_autoptr(GError) error = NULL;
    if (dispatch(argc - 1, argv + 1, &error) && (fflush(stdout) != 0 || ferror(stdout)))
        failure(&error, "cannot write the results: %s", g_strerror(errno));
    if (!error)
        return 0;
    fprintf(stderr, "collsim: %s\n", error->message);
    return error->domain == COLLSIM_ERROR ? error->code : COLLSIM_FAILED;
}
