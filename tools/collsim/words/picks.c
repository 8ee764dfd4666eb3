#include "words/picks.h"

#include "support/english.h"
#include "support/units.h"

static void pick_free(void *item)
{
    pick *p = item;
    g_free(p->name);
    g_free(p->words);
    g_ptr_array_unref(p->sizes);
    g_free(p);
}

GPtrArray *picks_new(void) { return g_ptr_array_new_with_free_func(pick_free); }

/* A tree that is grown for its size has other words at another. */
static gboolean is_same_pick(const void *left, const void *right)
{
    const pick *a = left, *b = right;
    return a->call.collective == b->call.collective && g_str_equal(a->name, b->name) && g_str_equal(a->words, b->words);
}

void picks_add(GPtrArray *picks, const char *name, const level_map *map, call_shape call, int64_t bytes)
{
    pick *added = g_new(pick, 1);
    *added = (pick){g_strdup(name), algorithm_words(name, map, call), call, bytes, phrase_list_new()};
    guint index = picks->len;
    if (g_ptr_array_find_with_equal_func(picks, added, is_same_pick, &index))
        pick_free(added);
    else
        g_ptr_array_add(picks, added);
    g_ptr_array_add(((pick *)picks->pdata[index])->sizes, format_size(bytes));
}

char *pick_title(const GPtrArray *picks, const pick *which)
{
    bool several = false;
    for (guint i = 0; i < picks->len; i++)
        several |= ((const pick *)picks->pdata[i])->call.collective != which->call.collective;
    g_autofree char *sizes = phrase_list_text(which->sizes);
    return several ? g_strdup_printf("%s at %s", which->call.collective->name, sizes) : g_steal_pointer(&sizes);
}
