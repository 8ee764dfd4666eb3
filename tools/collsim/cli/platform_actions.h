/* The actions of `collsim platform`. Each parses its own options; argv[0] is its name. */
#ifndef COLLSIM_CLI_PLATFORM_ACTIONS_H
#define COLLSIM_CLI_PLATFORM_ACTIONS_H

#include <glib.h>
#include <stdbool.h>

/* The context has the action's operands and summary, and no options yet. */
typedef bool platform_action(GOptionContext *context, int argc, char **argv, GError **error);

platform_action action_check, action_show, action_upgrade, action_topology; /* platform_inspect.c */
platform_action action_generate, action_import;                             /* platform_create.c */
platform_action action_fit;                                                 /* platform_fit.c */

static inline GOptionEntry output_option(char **path)
{
    return (GOptionEntry){"output", 'o', 0, G_OPTION_ARG_FILENAME, path, "Write here instead of to standard output",
                          "OUT"};
}

#endif
