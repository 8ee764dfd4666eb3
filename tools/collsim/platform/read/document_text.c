/* Writes a document: as its author laid it out, or for SimGrid's parser. */
#include "platform/read/document.h"
#include "platform/read/shape.h"

/* SimGrid cuts character references to one byte, so everything else stays raw UTF-8. */
static void append_escaped(GString *out, const char *text)
{
    static const char *const entities[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    while (*text) {
        size_t plain = strcspn(text, "&<>\"");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text)
            g_string_append(out, entities[(unsigned char)*text++]);
    }
}

static void append_attribute(GString *out, const char *gap, const char *name, const char *value)
{
    g_string_append(out, gap);
    g_string_append(out, name);
    g_string_append(out, "=\"");
    append_escaped(out, value);
    g_string_append_c(out, '"');
}

/* Both paths are absolute and canonical. */
static char *relative_path(const char *file, const char *folder)
{
    g_auto(GStrv) to = g_strsplit(file + 1, "/", -1);
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    size_t common = 0;
    while (from[common] && to[common] && g_str_equal(from[common], to[common]))
        common++;
    g_autofree char *down = g_strjoinv("/", to + common);
    GString *path = g_string_new(down);
    for (size_t up = common; from[up]; up++)
        g_string_prepend(path, "../");
    return g_string_free(path, false);
}

static void write_comments_only(GString *out, const element *e)
{
    const char *comment_end = strrchr(e->lead, '>');
    if (comment_end)
        g_string_append_len(out, e->lead, comment_end + 1 - e->lead);
    for (const element *child = e->children; child; child = child->next)
        write_comments_only(out, child);
    if (strchr(e->tail, '>'))
        g_string_append(out, e->tail);
}

static void write_as_typed(GString *out, const element *e, const char *folder)
{
    if (e->dropped) {
        write_comments_only(out, e);
        return;
    }
    g_string_append_printf(out, "%s<%s", e->lead, e->tag);
    for (int i = 0; i < e->attribute_count; i++) {
        const attribute *a = &e->attributes[i];
        g_autofree char *path = a->side_file ? relative_path(a->side_file, folder) : NULL;
        append_attribute(out, a->gap, a->name, path ? path : a->value);
    }
    g_string_append_c(out, '>');
    size_t content_start = out->len;
    for (const element *child = e->children; child; child = child->next)
        write_as_typed(out, child, folder);
    append_escaped(out, e->text ? e->text : "");
    g_string_append(out, e->tail);
    if (out->len == content_start)
        g_string_insert_c(out, (gssize)content_start - 1, '/');
    else
        g_string_append_printf(out, "</%s>", e->tag);
}

char *document_text(const document *doc, const char *folder)
{
    GString *out = g_string_new(PLATFORM_PROLOGUE);
    write_as_typed(out, doc->root, folder);
    g_string_append_printf(out, "\n%s", doc->epilogue);
    return g_string_free(out, false);
}

static void end_line(GString *out, const char *text, GArray *places, file_line at)
{
    g_string_append(out, text);
    g_string_append_c(out, '\n');
    g_array_append_val(places, at);
}

/* SimGrid 4.0 crashes on a torus, fat tree or dragonfly that is itself the outermost zone. */
static bool needs_outer_zone(const element *parent, const element *e)
{
    return element_is(parent, "platform") && element_is(e, "cluster") && element_number(e, "topology") != SHAPE_FLAT;
}

static void write_for_simgrid(GString *out, const element *e, GArray *places)
{
    g_string_append_c(out, '<');
    g_string_append(out, e->tag);
    for (int i = 0; i < e->attribute_count; i++) {
        const attribute *a = &e->attributes[i];
        append_attribute(out, " ", a->name, a->side_file ? a->side_file + 1 : a->value);
    }
    if (!element_first(e) && !e->text) {
        end_line(out, "/>", places, e->at);
        return;
    }
    /* SimGrid 3.32 cannot open a side file by its absolute path, so it searches for it from the root. */
    end_line(out, element_is(e, "platform") ? "><config><prop id=\"path\" value=\"/\"/></config>" : ">", places, e->at);
    append_escaped(out, e->text ? e->text : "");
    for (const char *at = e->text; at && (at = strchr(at, '\n')); at++)
        g_array_append_val(places, e->at);
    for (element *child = element_first(e); child; child = element_next(child)) {
        if (child->not_simulated)
            continue;
        bool wrapped = needs_outer_zone(e, child);
        if (wrapped)
            end_line(out, "<zone id=\"collsim-outermost\" routing=\"Full\">", places, child->at);
        write_for_simgrid(out, child, places);
        if (wrapped)
            end_line(out, "</zone>", places, child->at);
    }
    g_string_append_printf(out, "</%s", e->tag);
    end_line(out, ">", places, e->at);
}

char *document_simgrid_text(const document *doc, GArray *places)
{
    GString *out = g_string_new(PLATFORM_PROLOGUE);
    for (const char *at = PLATFORM_PROLOGUE; *at; at++)
        if (*at == '\n')
            g_array_append_val(places, doc->root->at);
    write_for_simgrid(out, doc->root, places);
    return g_string_free(out, false);
}
