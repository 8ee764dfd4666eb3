/* A subcommand. The build registers the `command_NAME` that each cli/command_NAME.c defines. */
#ifndef COLLSIM_CLI_COMMAND_H
#define COLLSIM_CLI_COMMAND_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    const char *summary;
    bool (*run)(int argc, char **argv, GError **error); /* argv[0] is the subcommand's name */
} command;

/* Parses the options, leaving in argv its first entry and exactly `operands` operands. */
bool command_parse(GOptionContext *context, int *argc, char ***argv, int operands, GError **error);

#endif
