/* Reading and writing the files that users name. */
#ifndef COLLSIM_SUPPORT_TEXT_FILE_H
#define COLLSIM_SUPPORT_TEXT_FILE_H

#include <glib.h>
#include <stdbool.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The bytes of a file or pipe, followed by a NUL. A file above `limit` bytes is refused. */
GString *text_read_file(const char *path, size_t limit, GError **error);

/* The same for text: without a byte order mark, and with every line end as \n. A file with NUL bytes is refused. */
char *text_read_lines(const char *path, size_t limit, GError **error);

/* Writes to standard output when `path` is NULL or "-". A regular file is replaced only once the text is complete,
 * and only if support/guard.h allows it. */
bool text_write_file(const char *path, const char *text, GError **error);

#endif
