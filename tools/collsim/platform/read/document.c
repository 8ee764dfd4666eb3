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

element *element_new(document *doc, const char *tag, file_line at)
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

file_line element_place(const element *e, const char *name)
{
    const attribute *a = element_find(e, name);
    return (file_line){e->at.file, a ? a->line : e->at.line};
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
    if (!a)
        return;
    e->attribute_count--;
    memmove(a, a + 1, (e->attributes + e->attribute_count - a) * sizeof *a);
}
