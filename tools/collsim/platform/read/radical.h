/* The numbers that name a cluster's hosts, such as "0-15,20". */
#ifndef COLLSIM_PLATFORM_READ_RADICAL_H
#define COLLSIM_PLATFORM_READ_RADICAL_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    int first, last;
} number_range;

/* Gives number_ranges that hold no more than MOST_HOSTS numbers. Spaces and any kind of dash are allowed. */
GArray *radical_parse(const char *text, GError **error);
int64_t radical_count(const GArray *ranges);
char *radical_text(const GArray *ranges);

#endif
