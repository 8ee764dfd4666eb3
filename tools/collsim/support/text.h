/* Small jobs on the text that users type. */
#ifndef COLLSIM_SUPPORT_TEXT_H
#define COLLSIM_SUPPORT_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A trimmed, valid UTF-8 copy with '-' for every dash, ' ' for every space, and no invisible characters. */
char *text_plain(const char *text);

/* As one word for the shell, in quotes only if it needs them. */
char *text_shell_word(const char *text);

/* Reads the digits at *cursor and moves past them. False if there are none, or if they exceed `most`. */
bool text_take_number(const char **cursor, int64_t most, int64_t *number);

/* Finds the name that is most like a mistyped one. Start from `{.typed = name}`, then offer each candidate. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    int distance;
} spelling;
void spelling_offer(spelling *guess, const char *candidate);
/* "did you mean 'x'?", or else `otherwise`. */
char *spelling_advice(const spelling *guess, const char *otherwise);

/* The bytes of a file or pipe, followed by a NUL. A file above `limit` bytes is refused. */
GString *text_read_file(const char *path, size_t limit, GError **error);

/* The same for text: without a byte order mark, and with every line end as \n. A file with NUL bytes is refused. */
char *text_read_lines(const char *path, size_t limit, GError **error);

/* Each line, trimmed and without its # comment. */
GStrv text_split_lines(const char *text);

/* Writes to standard output when `path` is NULL or "-". A regular file is replaced only once the text is complete,
 * and only if support/guard.h allows it. */
bool text_write_file(const char *path, const char *text, GError **error);

#endif
