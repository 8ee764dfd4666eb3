/* Reading libcoll's files: rules, topologies and profiles. */
#ifndef COLL_BASE_JSON_FILE_H
#define COLL_BASE_JSON_FILE_H

#include "base/reason.h"

#include <jansson.h>

/* Both give NULL with a reason that names the source, and the line if there is one. */
json_t *json_file_read(const char *path, reason *why);
json_t *json_text_read(const char *text, const char *source, reason *why);

/* Puts the source's name before the cause, and gives false. */
bool because_in(reason *why, const char *source, const char *cause);

#endif
