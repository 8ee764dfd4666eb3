#include "report/page.h"

#include "report/plot.h"
#include "store/files.h"
#include "support/guard.h"
#include "support/problem.h"

#include <string.h>

#define FIGURES_FOLDER "figures"

static const char style[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:" INK ";background:#fff;max-width:1140px;margin:0 auto;"
    "padding:24px 20px 64px}\n"
    "h1{font-size:28px;margin:0;overflow-wrap:anywhere}\n"
    "h2{font-size:21px;margin:44px 0 10px;padding-bottom:6px;border-bottom:1px solid #d5dae0}\n"
    "h3,summary{font-size:17px;font-weight:600;margin:18px 0 6px}\n"
    "summary{cursor:pointer}\n"
    "p{max-width:56em;overflow-wrap:anywhere}\n"
    ".advice{font-size:19px;max-width:none;background:#eef6fb;border-left:4px solid #0072b2;padding:14px 18px}\n"
    ".aside,figcaption{color:#57606a;font-size:14px}\n"
    "h1+.aside{margin-top:2px}\n"
    "code,pre{font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.88em}\n"
    "pre{background:#f5f7f9;padding:12px 14px;white-space:pre-wrap;overflow-wrap:anywhere}\n"
    "figure{margin:16px 0}\n"
    "img{width:100%;height:auto;display:block}\n"
    ".pair{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,440px),1fr));gap:0 20px}\n"
    ".scroll{overflow-x:auto}\n"
    "table{border-collapse:collapse;font-size:14px;margin:10px 0;min-width:min(100%,640px)}\n"
    "th,td{text-align:left;vertical-align:top;padding:5px 10px;border-bottom:1px solid #e6e9ed}\n"
    "th{color:#57606a;font-weight:600;border-color:" FAINT "}\n"
    ".n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
    ".bad{background:#fbe3d5}\n";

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
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
             "style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n",
             title);
    g_string_append_printf(p.html, "<style>\n%s</style>\n</head>\n<body>\n", style);
    page_add(&p, "<h1>%s</h1>\n", title);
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

void page_table(page *p, const char *titles)
{
    g_auto(GStrv) each = g_strsplit(titles, "|", -1);
    page_add(p, "<div class=\"scroll\"><table>\n<tr>");
    for (char **title = each; *title; title++)
        page_add(p, **title == '>' ? "<th class=\"n\">%s" : "<th>%s", *title + (**title == '>'));
    page_add(p, "\n");
}

void page_end_table(page *p) { page_add(p, "</table></div>\n"); }

void page_figure(page *p, GString *script, const char *name, const char *caption)
{
    if (script && p->error)
        g_string_free(script, true);
    g_autofree char *svg = script && !p->error ? plot_draw(script, &p->error) : NULL;
    if (!svg)
        return;
    g_autofree char *file = g_strconcat(FIGURES_FOLDER "/", name, ".svg", NULL);
    g_autofree char *data = g_base64_encode((const guchar *)svg, strlen(svg));
    add_file(p, file, svg);
    page_add(p,
             "<figure><img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n"
             "<figcaption>%s <code>%s</code></figcaption></figure>\n",
             caption, data, caption, file);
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
