#include "cli/command.h"

#include "support/problem.h"

bool command_parse(GOptionContext *context, int *argc, char ***argv, int operands, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause))
        return bad_input(error, "%s; see `%s --help`", cause->message, g_get_prgname());
    if (*argc - 1 > operands)
        return bad_input(error, "unexpected argument '%s'; see `%s --help`", (*argv)[operands + 1], g_get_prgname());
    if (*argc - 1 < operands)
        return bad_input(error, "an argument is missing; see `%s --help`", g_get_prgname());
    return true;
}
