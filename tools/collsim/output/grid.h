/* Text in aligned columns. */
#ifndef COLLSIM_OUTPUT_GRID_H
#define COLLSIM_OUTPUT_GRID_H

#include <glib.h>
#include <stdio.h>

typedef struct {
    const char *alignment; /* 'l' or 'r' for each column */
    GPtrArray *cells;
} grid;

grid grid_new(const char *alignment);

/* Both add the next cell, row by row. The second takes the string over. */
G_GNUC_PRINTF(2, 3) void grid_add(grid *g, const char *format, ...);
void grid_take(grid *g, char *text);

/* Adds a cell for each text, up to NULL. */
void grid_add_all(grid *g, const char *const *texts);

/* Prints and frees it. */
void grid_print(grid *g, FILE *out);

#endif
