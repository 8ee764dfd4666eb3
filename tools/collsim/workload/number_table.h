/* Cuts the lines of a file into rows of sizes.
 *
 * Tabs and semicolons always part two sizes, but a comma or a space may also group thousands. The file is read in each
 * way, and must make sense in just one: "1 024" can only be one size, "64 4096" only two, and "1 500" is either. */
#ifndef COLLSIM_WORKLOAD_NUMBER_TABLE_H
#define COLLSIM_WORKLOAD_NUMBER_TABLE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t value;
    int line;
} table_cell;

typedef struct {
    GArray *cells; /* table_cell, row after row */
    int rows;
    int columns; /* 0 if the rows differ in length */
} number_table;

/* `lines` are trimmed and have no comments. `path` is for messages. */
bool number_table_read(const char *path, char *const *lines, number_table *table, GError **error);

void number_table_clear(number_table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(number_table, number_table_clear)

#endif
