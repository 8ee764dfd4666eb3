/* Cuts a file of arrivals into rows of cells. */
#ifndef COLLSIM_WORKLOAD_ARRIVAL_ROWS_H
#define COLLSIM_WORKLOAD_ARRIVAL_ROWS_H

#include <glib.h>
#include <stdbool.h>

#define TIME_UNIT "(?:m|u|n|µ|μ|milli|micro|nano)?s(?:ec(?:ond)?s?)?"

typedef struct {
    int line;
    GPtrArray *cells; /* at least one */
} cell_row;

typedef struct {
    cell_row heading; /* its cells are NULL if there is none */
    GArray *rows;     /* cell_row; at least one */
    char separator;
} cell_table;

/* `path` is for messages. */
bool arrival_rows_read(const char *path, const char *text, cell_table *table, GError **error);
void cell_table_clear(cell_table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell_table, cell_table_clear)

static inline const cell_row *cell_row_at(const cell_table *table, guint row)
{
    return &g_array_index(table->rows, cell_row, row);
}

/* "" past the row's end. */
static inline const char *cell_text(const cell_row *row, guint column)
{
    return column < row->cells->len ? row->cells->pdata[column] : "";
}

#endif
