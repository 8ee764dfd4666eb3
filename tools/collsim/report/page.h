/* The page as it is written, and its figures. */
#ifndef COLLSIM_REPORT_PAGE_H
#define COLLSIM_REPORT_PAGE_H

#include "words/glossary.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name, *text;
} page_file;

typedef struct {
    GString *html;
    GPtrArray *files; /* the figures, each a page_file */
    GError *error;    /* the first; no figure is drawn after it */
    known_terms known;
    size_t explained; /* how much of the page has had its terms explained */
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

/* Explains the terms that have appeared for the first time since this was last called. */
void page_explain_terms(page *p);

/* A part that the reader has to open. What only it explains is explained again after it. */
known_terms page_fold(page *p, const char *title, bool is_open);
void page_end_fold(page *p, known_terms known_before);

/* Gives a script (report/plot.h) for a figure of so many pixels, or NULL if it would show nothing. */
typedef GString *figure_script(const void *data, int width);

typedef struct {
    const char *name, *caption;
    figure_script *script;
    const void *data;
    int width; /* on a desk, and in its file */
} figure;

/* It is drawn a second time for phones, so that its text need not shrink. */
void page_figure(page *p, const figure *f);

/* Refuses early what page_write would refuse of the page itself. */
bool page_may_write(const char *dir, GError **error);

/* Writes report.html and figures/ in `dir`, replacing only what a report wrote. Gives the page's path. */
char *page_write(page *p, const char *dir, GError **error);

#endif
