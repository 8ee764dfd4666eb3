#include "platform/write/draft.h"

#include "platform/read/settings.h"
#include "support/memfile.h"

machine *draft_reread(const machine *m, GError **error)
{
    g_autofree char *text = machine_upgraded_xml(m, "/proc/self/fd");
    char *path = memfile_new(text, error);
    if (!path)
        return NULL;
    g_autoptr(findings) found = findings_new();
    g_autoptr(machine) copy = machine_read(path, found);
    bool is_clear = findings_are_clear(found, 1, error);
    memfile_free(path);
    if (!is_clear)
        return NULL;
    g_free(copy->path);
    copy->path = g_strdup(m->path);
    return g_steal_pointer(&copy);
}

element *draft_add_child(document *doc, element *parent, const char *tag)
{
    element *child = element_new(doc, tag, parent->at), **place = &parent->children;
    child->lead = parent == doc->root ? "\n  " : "\n    ";
    while (*place && element_is(*place, "prop"))
        place = &(*place)->next;
    child->next = *place;
    *place = child;
    if (!*parent->tail)
        parent->tail = "\n  ";
    return child;
}

static element *parent_for(machine *m, const char *key)
{
    if (g_str_has_prefix(key, OWN_SETTING_PREFIX))
        return ((zone *)m->zones->pdata[0])->source;
    element *first = element_first(m->doc->root);
    return element_is(first, "config") ? first : draft_add_child(m->doc, m->doc->root, "config");
}

void draft_set_setting(machine *m, const char *key, const char *value)
{
    element *prop = g_hash_table_lookup(m->settings, key);
    if (!prop) {
        prop = draft_add_child(m->doc, parent_for(m, key), "prop");
        element_set(m->doc, prop, "id", key);
        g_hash_table_insert(m->settings, (gpointer)element_value(prop, "id"), prop);
    }
    element_set(m->doc, prop, "value", value);
}

void draft_drop_setting(machine *m, const char *key)
{
    element *prop = g_hash_table_lookup(m->settings, key);
    if (prop)
        prop->dropped = true;
    g_hash_table_remove(m->settings, key);
}
