/* Plurals and lists. */
#ifndef COLLSIM_SUPPORT_ENGLISH_H
#define COLLSIM_SUPPORT_ENGLISH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

char *plural_of(const char *noun);
/* For a format such as "%d host%s". */
static inline const char *plural_s(int64_t count) { return count == 1 ? "" : "s"; }

/* "1 switch" or "4 switches". */
char *counted(int64_t count, const char *noun);
void append_counted(GString *text, int64_t count, const char *noun);

/* A list that owns its texts, and the same as "a, b and c". */
static inline GPtrArray *phrase_list_new(void) { return g_ptr_array_new_with_free_func(g_free); }
char *phrase_list_text(const GPtrArray *phrases);

/* Frees the phrase. */
void append_taken(GString *text, char *phrase);

#endif
