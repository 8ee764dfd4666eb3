/* sweep.json, which stands beside the study directories of a sweep. docs/what-if.md lists its fields. */
#ifndef COLLSIM_STORE_SWEEP_FILE_H
#define COLLSIM_STORE_SWEEP_FILE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define SWEEP_FILE_NAME "sweep.json"

bool holds_sweep(const char *dir);
json_t *sweep_file_read(const char *dir, GError **error);
bool sweep_file_write(const char *dir, const json_t *file, GError **error);

/* Reads the file, or writes a new one. Refuses a directory that holds a study, or a sweep of another figure. */
json_t *sweep_file_begin(const char *dir, const char *figure_words, GError **error);

#endif
