#include "platform/import/names.h"

name_set names_new(void)
{
    return (name_set){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal)};
}

void names_clear(name_set *names)
{
    g_hash_table_unref(names->numbers);
    g_ptr_array_unref(names->list);
}

int names_find(const name_set *names, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(names->numbers, name)) - 1;
}

int names_add(name_set *names, const char *name)
{
    int number = names_find(names, name);
    if (number >= 0)
        return number;
    char *copy = g_strdup(name);
    g_ptr_array_add(names->list, copy);
    g_hash_table_insert(names->numbers, copy, GINT_TO_POINTER(names_count(names)));
    return names_count(names) - 1;
}

static int compare_naturally(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_naturally(GPtrArray *names) { g_ptr_array_sort(names, compare_naturally); }
