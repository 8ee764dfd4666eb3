/* The records and numbers of a CSV file, as spreadsheets save and read them. */
#ifndef COLLSIM_SUPPORT_CSV_H
#define COLLSIM_SUPPORT_CSV_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *at;
    char separator;
    guint line; /* of `at` */
} csv_cursor;

/* Gives the trimmed fields of the next record, without the empty ones at its end. A quoted field may span lines. */
GPtrArray *csv_next_record(csv_cursor *cursor, GError **error);

/* Takes 4096, 4096.0, 4,096, 1.048.576 and 4 KiB. Refuses what has two readings, or has lost digits. */
bool csv_whole_number(const char *text, int64_t *number, GError **error);

/* Takes a decimal point or comma, and an exponent. */
bool csv_decimal_number(const char *text, double *number, GError **error);

/* As one field, which a spreadsheet takes for text even if it looks like a formula. */
void csv_print_text(const char *text, FILE *out);

#endif
