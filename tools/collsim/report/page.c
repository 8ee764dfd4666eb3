#include "report/page.h"

#include "report/plot.h"
#include "report/style.h"
#include "store/files.h"
#include "support/guard.h"
#include "support/problem.h"

#include <string.h>

#define FIGURES_FOLDER "figures"

enum { PHONE_WIDTH = 360 };

static void add_file(page *p, const char *name, const char *text)
{
    page_file *file = g_new(page_file, 1);
    *file = (page_file){g_strdup(name), g_strdup(text)};
    g_ptr_array_add(p->files, file);
}

static void free_file(void *item)
{
    page_file *file = item;
    g_free(file->name);
    g_free(file->text);
    g_free(file);
}

page page_begin(const char *title)
{
    page p = {g_string_new(NULL), g_ptr_array_new_with_free_func(free_file), NULL};
    page_add(&p,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"generator\" content=\"" REPORT_MARK "\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n",
             title);
    append_style(p.html);
    page_add(&p, "</head>\n<body>\n<h1>%s</h1>\n", title);
    p.explained = p.html->len;
    return p;
}

void page_clear(page *p)
{
    g_string_free(p->html, true);
    g_ptr_array_unref(p->files);
    g_clear_error(&p->error);
}

void page_add(page *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(p->html, markup);
}

/* Without tags, figures and commands. */
static char *prose_of(const char *html)
{
    GString *prose = g_string_new(NULL);
    for (const char *tag; (tag = strchr(html, '<'));) {
        g_string_append_c(g_string_append_len(prose, html, tag - html), ' ');
        const char *end = g_str_has_prefix(tag, "<svg") ? "</svg>" : g_str_has_prefix(tag, "<pre") ? "</pre>" : ">";
        html = strstr(tag, end) + strlen(end);
    }
    return g_string_free(g_string_append(prose, html), false);
}

void page_explain_terms(page *p)
{
    g_autofree char *prose = prose_of(p->html->str + p->explained);
    int count = 0;
    for (const term *t; (t = next_new_term(prose, &p->known)); count++)
        page_add(p, count ? "<dt>%s<dd>%s.\n" : "<dl class=\"terms\">\n<dt>%s<dd>%s.\n", t->name, t->meaning);
    if (count > 0)
        page_add(p, "</dl>\n");
    p->explained = p->html->len;
}

known_terms page_fold(page *p, const char *title, bool is_open)
{
    page_explain_terms(p);
    page_add(p, is_open ? "<details open><summary>%s</summary>\n" : "<details><summary>%s</summary>\n", title);
    return p->known;
}

void page_end_fold(page *p, known_terms known_before)
{
    page_explain_terms(p);
    page_add(p, "</details>\n");
    p->known = known_before;
}

static char *draw(page *p, const figure *f, int width)
{
    GString *script = p->error ? NULL : f->script(f->data, width);
    return script ? plot_draw(script, &p->error) : NULL;
}

static void add_drawing(page *p, const char *svg, const char *kind)
{
    g_autofree char *element = plot_inline(svg, (int)p->html->len);
    page_add(p, "<div class=\"%s\">", kind);
    g_string_append(g_string_append(p->html, element), "</div>\n");
}

void page_figure(page *p, const figure *f)
{
    g_autofree char *wide = draw(p, f, f->width), *narrow = wide ? draw(p, f, PHONE_WIDTH) : NULL;
    if (!narrow)
        return;
    g_autofree char *file = g_strconcat(FIGURES_FOLDER "/", f->name, ".svg", NULL);
    add_file(p, file, wide);
    page_add(p, "<figure>");
    add_drawing(p, wide, "wide-only");
    add_drawing(p, narrow, "narrow-only");
    page_add(p, "<figcaption>%s <code>%s</code></figcaption></figure>\n", f->caption, file);
}

static bool may_replace(const char *path, GError **error)
{
    g_autofree char *old = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &old, NULL, NULL) &&
         strstr(old, REPORT_MARK)))
        return true;
    return bad_input(error, "%s is not from `collsim report`; move it, or give another --out", path);
}

bool page_may_write(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "report.html", NULL);
    return guard_study_write(path, error) && may_replace(path, error);
}

char *page_write(page *p, const char *dir, GError **error)
{
    if (p->error) {
        g_propagate_error(error, g_steal_pointer(&p->error));
        return NULL;
    }
    page_explain_terms(p);
    page_add(p, "</body>\n</html>\n");
    add_file(p, "report.html", p->html->str);
    for (guint i = 0; i < p->files->len; i++) {
        g_autofree char *path = g_build_filename(dir, ((const page_file *)p->files->pdata[i])->name, NULL);
        if (!guard_study_write(path, error) || !may_replace(path, error))
            return NULL;
    }
    for (guint i = 0; i < p->files->len; i++) {
        const page_file *file = p->files->pdata[i];
        g_autofree char *path = g_build_filename(dir, file->name, NULL);
        if (!write_whole(path, file->text, strlen(file->text), REPLACE, error))
            return NULL;
    }
    return g_build_filename(dir, "report.html", NULL);
}
