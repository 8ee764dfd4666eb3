#include "platform/read/document.h"

static void element_free(gpointer e)
{
    g_free(((element *)e)->attributes);
    g_free(e);
}

document *document_new(void)
{
    document *doc = g_new0(document, 1);
    doc->epilogue = "";
    doc->strings = g_string_chunk_new(1 << 16);
    doc->elements = g_ptr_array_new_with_free_func(element_free);
    return doc;
}

void document_free(document *doc)
{
    if (!doc)
        return;
    g_ptr_array_unref(doc->elements);
    g_string_chunk_free(doc->strings);
    g_free(doc);
}

element *element_new(document *doc, const char *tag, place at)
{
    element *e = g_new(element, 1);
    *e = (element){.tag = tag, .at = at, .lead = "", .tail = ""};
    g_ptr_array_add(doc->elements, e);
    return e;
}

element *element_kept(element *first)
{
    while (first && first->dropped)
        first = first->next;
    return first;
}

element *elements_join(element *list, element *rest)
{
    element **end = &list;
    while (*end)
        end = &(*end)->next;
    *end = rest;
    return list;
}

attribute *element_find(const element *e, const char *name)
{
    for (int i = 0; i < e->attribute_count; i++)
        if (strcmp(e->attributes[i].name, name) == 0)
            return &e->attributes[i];
    return NULL;
}

const char *element_value(const element *e, const char *name)
{
    const attribute *a = element_find(e, name);
    return a ? a->value : "";
}

double element_number(const element *e, const char *name)
{
    const attribute *a = element_find(e, name);
    return a ? a->number : 0;
}

place element_place(const element *e, const char *name)
{
    const attribute *a = element_find(e, name);
    return (place){e->at.file, a ? a->line : e->at.line};
}

void element_set(document *doc, element *e, const char *name, const char *value)
{
    attribute *a = element_find(e, name);
    if (!a) {
        e->attributes = g_renew(attribute, e->attributes, e->attribute_count + 1);
        a = &e->attributes[e->attribute_count++];
        *a = (attribute){.name = name, .value = "", .gap = " ", .line = e->at.line};
    }
    if (strcmp(a->value, value) != 0)
        a->value = g_string_chunk_insert(doc->strings, value);
}

void element_unset(element *e, const char *name)
{
    attribute *a = element_find(e, name);
    if (a)
        memmove(a, a + 1, (e->attributes + --e->attribute_count - a) * sizeof *a);
}

/* SimGrid cuts character references to one byte, so everything else stays raw UTF-8. */
static void append_escaped(GString *out, const char *text)
{
    for (size_t plain; text[plain = strcspn(text, "&<>\"")]; text += plain + 1) {
        char mark = text[plain];
        g_string_append_len(out, text, (gssize)plain);
        g_string_append(out, mark == '&' ? "&amp;" : mark == '<' ? "&lt;" : mark == '>' ? "&gt;" : "&quot;");
    }
    g_string_append(out, text);
}

static void append_attribute(GString *out, const char *gap, const char *name, const char *value)
{
    g_string_append(g_string_append(g_string_append(out, gap), name), "=\"");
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

static void write_as_typed(GString *out, const element *e, const char *folder)
{
    if (e->dropped) {
        const char *comment_end = strrchr(e->lead, '>');
        g_string_append_len(out, e->lead, comment_end ? comment_end + 1 - e->lead : 0);
        for (const element *child = e->children; child; child = child->next)
            write_as_typed(
                out, &(element){.dropped = true, .lead = child->lead, .tail = child->tail, .children = child->children},
                folder);
        g_string_append(out, strchr(e->tail, '>') ? e->tail : "");
        return;
    }
    g_string_append_printf(out, "%s<%s", e->lead, e->tag);
    for (const attribute *a = e->attributes; a < e->attributes + e->attribute_count; a++) {
        g_autofree char *path = a->side_file ? relative_path(a->side_file, folder) : NULL;
        append_attribute(out, a->gap, a->name, path ? path : a->value);
    }
    size_t empty = g_string_append_c(out, '>')->len;
    for (const element *child = e->children; child; child = child->next)
        write_as_typed(out, child, folder);
    append_escaped(out, e->text ? e->text : "");
    if (g_string_append(out, e->tail)->len == empty)
        g_string_insert_c(out, (gssize)empty - 1, '/');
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

static void end_line(GString *out, const char *text, GArray *places, place at)
{
    g_string_append_c(g_string_append(out, text), '\n');
    g_array_append_val(places, at);
}

static void write_for_simgrid(GString *out, const element *e, GArray *places)
{
    g_string_append(g_string_append_c(out, '<'), e->tag);
    for (const attribute *a = e->attributes; a < e->attributes + e->attribute_count; a++)
        append_attribute(out, " ", a->name, a->side_file ? a->side_file + 1 : a->value);
    if (!element_first(e) && !e->text) {
        end_line(out, "/>", places, e->at);
        return;
    }
    /* SimGrid 3.32 cannot open a side file by its absolute path, so it searches for it from the root. */
    end_line(out, element_is(e, "platform") ? "><config><prop id=\"path\" value=\"/\"/></config>" : ">", places, e->at);
    append_escaped(out, e->text ? e->text : "");
    for (const char *at = e->text; at && (at = strchr(at, '\n')); at++)
        g_array_append_val(places, e->at);
    for (element *child = element_first(e); child; child = element_next(child))
        if (!child->not_simulated)
            write_for_simgrid(out, child, places);
    end_line(g_string_append(g_string_append(out, "</"), e->tag), ">", places, e->at);
}

char *document_simgrid_text(const document *doc, GArray *places)
{
    GString *out = g_string_new(PLATFORM_PROLOGUE);
    g_array_append_val(places, doc->root->at);
    g_array_append_val(places, doc->root->at);
    write_for_simgrid(out, doc->root, places);
    return g_string_free(out, false);
}
