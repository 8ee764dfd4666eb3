/* The page's tables. Each has a caption, and a label for each row that stays in view while the rest scrolls. */
#ifndef COLLSIM_REPORT_TABLES_H
#define COLLSIM_REPORT_TABLES_H

#include "report/page.h"

/* Opens one, and its row of titles. `kind` is a class of the style sheet, or "". */
void table_begin(page *p, const char *kind, const char *caption);
void table_title(page *p, const char *title, bool is_numeric);
/* Titles joined by '|'; those of numeric columns start with '>'. */
void table_titles(page *p, const char *titles);
void table_body(page *p);
void table_end(page *p);

/* Opens one up to its body. */
void table_with_titles(page *p, const char *caption, const char *titles);

/* Both free the text. The first starts a row. */
void table_row(page *p, char *label);
void table_number(page *p, char *text);

/* From cells as output/grid.h has them, which it frees. The first `label_columns` together label a row. */
void table_of_grid(page *p, const char *caption, const char *alignment, GPtrArray *cells, guint label_columns);

#endif
