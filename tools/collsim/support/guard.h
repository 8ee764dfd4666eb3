/* Keeps a command's outputs off its inputs, off each other and off the files of any study, by whatever path.
 *
 * text_read_file and text_write_file call the guard, so a command that uses only those loses nothing. A NULL path,
 * "-", a device and a pipe always pass. */
#ifndef COLLSIM_SUPPORT_GUARD_H
#define COLLSIM_SUPPORT_GUARD_H

#include <glib.h>
#include <stdbool.h>

/* Records an input that text_read_file does not read, such as a program or a plug-in. */
void guard_input(const char *path);

/* Refuses early what guard_write would refuse. Call it once for each output, after reading the inputs and before long
 * work or the first write. */
bool guard_output(const char *path, GError **error);

/* The check just before a write. A command writes each file once. */
bool guard_write(const char *path, GError **error);

/* The same for the code that keeps a study's own files, which may write those, and more than once. */
bool guard_study_write(const char *path, GError **error);

/* The absolute path that a write to `path` reaches through symbolic links, whether or not a file is there yet. */
char *guard_destination(const char *path);

#endif
