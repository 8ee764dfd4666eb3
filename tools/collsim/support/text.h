/* Small jobs on the text that users type. */
#ifndef COLLSIM_SUPPORT_TEXT_H
#define COLLSIM_SUPPORT_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { DIGITS_IN_A_GROUP = 3 }; /* between two marks of thousands */

/* As the value of an option such as -o, which is NULL if it was not given. */
static inline bool names_standard_output(const char *path) { return !path || g_str_equal(path, "-"); }

/* A trimmed, valid UTF-8 copy with '-' for every dash, ' ' for every space, and no invisible characters. */
char *text_plain(const char *text);

/* As one word for the shell, in quotes only if it needs them. */
char *text_shell_word(const char *text);

/* Reads the digits at *cursor and moves past them. False if there are none, or if they exceed `most`. */
bool text_take_number(const char **cursor, int64_t most, int64_t *number);
/* The same for a text that has nothing but the digits. */
bool text_is_number(const char *text, int64_t most, int64_t *number);

/* Each line, trimmed and without its # comment. */
GStrv text_split_lines(const char *text);

#endif
