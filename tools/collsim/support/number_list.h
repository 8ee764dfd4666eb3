/* Arrays of int64_t, such as a study's sizes and rank counts. */
#ifndef COLLSIM_SUPPORT_NUMBER_LIST_H
#define COLLSIM_SUPPORT_NUMBER_LIST_H

#include "base/memory.h"

#include <glib.h>
#include <stdint.h>

static inline const int64_t *numbers_of(const GArray *list) { return (const int64_t *)(void *)list->data; }

/* For a list that rises and has no repeats, and stays so. Gives the value's index, whether it is new or not. */
static inline guint numbers_insert(GArray *list, int64_t value)
{
    guint index;
    while (!g_array_binary_search(list, &value, ascending_int64, &index))
        g_array_sort(g_array_append_val(list, value), ascending_int64);
    return index;
}

#endif
