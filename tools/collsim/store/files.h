/* The files of a study directory. A reader, and a later run, sees a whole file or none. */
#ifndef COLLSIM_STORE_FILES_H
#define COLLSIM_STORE_FILES_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
    REPLACE,   /* need not survive a power cut */
    KEEP_FIRST /* on disk when it returns. A file that is already there stays, even if it came a moment ago. */
} write_mode;

/* Both make the file's folder. */
bool write_whole(const char *path, const char *data, size_t length, write_mode mode, GError **error);
bool write_json(const char *path, const json_t *value, write_mode mode, GError **error);

bool folder_holds(const char *dir, const char *name);

#endif
