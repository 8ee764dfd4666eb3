/* Regular expressions that ignore letter case. */
#ifndef COLLSIM_SUPPORT_PATTERN_H
#define COLLSIM_SUPPORT_PATTERN_H

#include <glib.h>
#include <stdbool.h>

/* A pattern is a string constant: it is compiled once, and known by its address from then on. */
bool pattern_matches(const char *pattern, const char *text);

/* The first match and then each group, trimmed, with "" for those that took no part. NULL if nothing matches. */
GStrv pattern_groups(const char *pattern, const char *text);

#endif
