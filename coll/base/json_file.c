#include "base/json_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool because_in(reason *why, const char *source, const char *cause)
{
    return because(why, "%.110s: %.205s", source, cause);
}

static void explain(const json_error_t *error, const char *source, reason *why)
{
    if (error->line > 0)
        because(why, "%.140s:%d: %s", source, error->line, error->text);
    else
        because_in(why, source, error->text);
}

json_t *json_file_read(const char *path, reason *why)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        because_in(why, path, strerror(errno));
        return NULL;
    }
    /* Windows editors start a file with a byte-order mark, which Jansson refuses. */
    (void)!fscanf(file, "\xef\xbb\xbf");
    json_error_t error;
    json_t *root = json_loadf(file, JSON_REJECT_DUPLICATES, &error);
    fclose(file);
    if (!root)
        explain(&error, path, why);
    return root;
}

json_t *json_text_read(const char *text, const char *source, reason *why)
{
    json_error_t error;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        explain(&error, source, why);
    return root;
}
