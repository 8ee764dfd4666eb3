/* Sizes, rates and times on the command line and in results. Errors quote the text but do not name the option. */
#ifndef COLLSIM_SUPPORT_UNITS_H
#define COLLSIM_SUPPORT_UNITS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_RANKS = 1 << 20, MOST_HOSTS = 1 << 20 };
#define MOST_RANK_BYTES ((int64_t)1 << 42) /* so that the total of all ranks fits in 64 bits */

bool parse_size(const char *text, int64_t *bytes, GError **error);           /* 8, 4KiB, 1MB; zero or more */
bool parse_bandwidth(const char *text, double *bytes_per_s, GError **error); /* above zero */
bool parse_duration(const char *text, double *seconds, GError **error);      /* zero or more */

/* Refuses 1.000, which is a thousand to some, where a whole number is due. */
bool check_decimal_point(const char *text, GError **error);
bool parse_listed_size(const char *text, int64_t *bytes, GError **error); /* that check, then parse_size */

/* Arrays of int64_t from `8,4KiB` or `8..4MiB` (by doubling; both ends included). Order is kept, repeats dropped. */
GArray *parse_size_list(const char *text, GError **error);
GArray *parse_count_list(const char *text, GError **error); /* 1 to MOST_RANKS */

char *format_size(int64_t bytes);           /* "4 KiB"; always exact */
char *format_amount(double bytes);          /* "1.33 KiB" */
char *format_duration(double seconds);      /* "12.8 us" */
char *format_bandwidth(double bytes_per_s); /* "12.5 GBps" */

#endif
