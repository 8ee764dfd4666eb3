/* The page as it is written, and its figures. */
#ifndef COLLSIM_REPORT_PAGE_H
#define COLLSIM_REPORT_PAGE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name, *text;
} page_file;

typedef struct {
    GString *html;
    GPtrArray *files; /* the figures, each a page_file */
    GError *error;    /* the first; no figure is drawn after it */
} page;

page page_begin(const char *title);
void page_clear(page *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(page, page_clear)

/* The format is markup. Its arguments are text, and are escaped. */
G_GNUC_PRINTF(2, 3) void page_add(page *p, const char *format, ...);

/* The same with one %s, whose text it frees. */
#define page_take(p, format, text)        \
    do {                                  \
        g_autofree char *taken_ = (text); \
        page_add(p, format, taken_);      \
    } while (0)

/* Opens a table. The titles are joined by '|'; those of numeric columns start with '>'. */
void page_table(page *p, const char *titles);
void page_end_table(page *p);

/* Draws the script and frees it. Does nothing without one. */
void page_figure(page *p, GString *script, const char *name, const char *caption);

/* Refuses early what page_write would refuse of the page itself. */
bool page_may_write(const char *dir, GError **error);

/* Writes report.html and figures/ in `dir`, replacing only what a report wrote. Gives the page's path. */
char *page_write(page *p, const char *dir, GError **error);

#endif
