/* Reads a platform's file, and puts the files that it includes in place. */
#include "platform/read/xml_file.h"
#include "support/text_file.h"

enum { LARGEST_PLATFORM = 128 << 20 /* bytes, over all its files */, DEEPEST_INCLUDE = 16, MOST_INCLUDES = 10000 };

static element *read_file(reading *all, const char *path, file_line wanted_at, int includes_deep, int depth);

/* Puts a file's elements after the <include>, which is dropped but keeps its comments. */
static bool read_include(reading *all, element *include, int includes_deep, int depth)
{
    const char *name = element_value(include, "file");
    if (!*name || strstr(name, "://")) {
        found_error(all->found, include->at, "<include> needs file=\"...\" with the path of a local file");
        return false;
    }
    if (includes_deep == DEEPEST_INCLUDE || ++all->includes > MOST_INCLUDES) {
        found_error(all->found, include->at, "includes pass the limit of %d deep or %d in all; does %s include itself?",
                    DEEPEST_INCLUDE, MOST_INCLUDES, name);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(include->at.file);
    g_autofree char *path =
        g_path_is_absolute(name) || g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        found_error(all->found, include->at, "%s is not a regular file, so it cannot be included", path);
        return false;
    }
    element *root = read_file(all, path, include->at, includes_deep + 1, depth - 1);
    if (!root)
        return false;

    if (element_is(root, "platform")) {
        root->dropped = true;
        root->next = g_steal_pointer(&root->children);
    }
    element *first = element_kept(root);
    if (first && !*first->lead)
        first->lead = "\n";
    include->dropped = true;
    include->next = elements_join(root, elements_join(g_steal_pointer(&include->children), include->next));
    return true;
}

static bool expand_includes(reading *all, element *parent, int includes_deep, int depth)
{
    if (depth > DEEPEST_ELEMENT) {
        found_error(all->found, parent->at, "the limit is %d nested elements", DEEPEST_ELEMENT);
        return false;
    }
    for (element *e = parent->children, *next; e; e = next) {
        next = e->next;
        if (!expand_includes(all, e, includes_deep, depth + 1))
            return false;
        if (element_is(e, "include") && !read_include(all, e, includes_deep, depth + 1))
            return false;
    }
    return true;
}

static element *read_file(reading *all, const char *path, file_line wanted_at, int includes_deep, int depth)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = text_read_file(path, LARGEST_PLATFORM, &error);
    if (!text) {
        found_error(all->found, wanted_at, "%s", error->message);
        return NULL;
    }
    all->bytes += text->len;
    if (all->bytes > LARGEST_PLATFORM) {
        found_error(all->found, wanted_at, "the included files pass the limit of %d MiB", LARGEST_PLATFORM >> 20);
        return NULL;
    }
    element *root = xml_file_parse(all, g_string_chunk_insert_const(all->doc->strings, path), text, includes_deep > 0);
    return root && expand_includes(all, root, includes_deep, depth) ? root : NULL;
}

document *document_read(const char *path, findings *found)
{
    g_autoptr(document) doc = document_new();
    reading all = {.doc = doc, .found = found};
    doc->root = read_file(&all, path, (file_line){0}, 0, 1);
    return doc->root ? g_steal_pointer(&doc) : NULL;
}
