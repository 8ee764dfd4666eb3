#include "platform/write/portable.h"

#include "platform/read/model.h"

char *side_file_name(guint index) { return g_strdup_printf("profile-%u.txt", index); }

static void find_side_files(const element *e, GPtrArray *attributes)
{
    for (int i = 0; i < e->attribute_count; i++)
        if (e->attributes[i].side_file)
            g_ptr_array_add(attributes, &e->attributes[i]);
    for (const element *child = element_first(e); child; child = element_next(child))
        find_side_files(child, attributes);
}

portable_platform machine_portable(const machine *m)
{
    g_autoptr(GPtrArray) attributes = g_ptr_array_new();
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(file_line));
    find_side_files(m->doc->root, attributes);

    /* For the two texts, the side files are made to lie at the root, under their new names. */
    portable_platform whole = {.side_files = g_ptr_array_new()};
    for (guint i = 0; i < attributes->len; i++) {
        attribute *a = attributes->pdata[i];
        g_autofree char *name = side_file_name(i), *path = g_strconcat("/", name, NULL);
        g_ptr_array_add(whole.side_files, (gpointer)a->side_file);
        a->side_file = g_string_chunk_insert(names, path);
    }
    whole.xml = document_text(m->doc, "/");
    whole.meaning = document_simgrid_text(m->doc, places);
    for (guint i = 0; i < attributes->len; i++)
        ((attribute *)attributes->pdata[i])->side_file = whole.side_files->pdata[i];
    return whole;
}

void portable_platform_clear(portable_platform *whole)
{
    g_clear_pointer(&whole->xml, g_free);
    g_clear_pointer(&whole->meaning, g_free);
    g_clear_pointer(&whole->side_files, g_ptr_array_unref);
}
