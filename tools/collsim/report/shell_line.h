/* A command for the shell, word by word: quoted where that is needed, and broken into lines. */
#ifndef COLLSIM_REPORT_SHELL_LINE_H
#define COLLSIM_REPORT_SHELL_LINE_H

#include <glib.h>

void shell_add(GString *command, const char *word);
void shell_add_all(GString *command, char *const *words); /* which may be NULL */
G_GNUC_PRINTF(2, 3) void shell_add_printf(GString *command, const char *format, ...);

/* `option`=1,2,3 from an array of int64_t. */
void shell_add_list(GString *command, const char *option, const GArray *values);

#endif
