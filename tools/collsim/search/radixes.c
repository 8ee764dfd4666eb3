#include "search/radixes.h"

#include "topology/grouping.h"

#include <math.h>
#include <string.h>

static int by_value(const void *left, const void *right) { return COMPARE(*(const int *)left, *(const int *)right); }

static int width_at(const grouping *merged, width_kind kind)
{
    int *widths = NEW_ARRAY(int, merged->count);
    for (int group = 0; group < merged->count; group++)
        widths[group] = merged->member[group + 1] - merged->member[group];
    qsort(widths, merged->count, sizeof *widths, by_value);
    int width = widths[kind == WIDEST ? merged->count - 1 : kind == MEDIAN ? merged->count / 2 : 0];
    free(widths);
    return width;
}

radix_list level_widths(const layout *where, bool rank_order, width_kind kind)
{
    lineup row = lineup_new(where, 0, rank_order);
    grouping groups = grouping_first(&row);
    radix_list widths = {0};
    while (groups.count > 1 && widths.count < MAX_LIST_LENGTH) {
        grouping merged = grouping_merge(&row, &groups, WHOLE_LEVEL);
        widths.at[widths.count++] = width_at(&merged, kind);
        grouping_free(&groups);
        groups = merged;
    }
    grouping_free(&groups);
    lineup_free(&row);
    return widths;
}

/* Merges `width` groups by radixes of at most `most`: falling ones if that is even, else rising ones. */
static void add_radixes(radix_list *list, int width, int most)
{
    int count = (int)ceil(log(width) / log(most) - 1e-9), radixes[MAX_LIST_LENGTH];
    count = LESSER(count, MAX_LIST_LENGTH - list->count);
    even_radixes(width, count, radixes);
    for (int i = 0; i < count; i++)
        list->at[list->count++] = radixes[most % 2 ? count - 1 - i : i];
}

static void add_factoring(factorings *all, const radix_list *widths, int most)
{
    radix_list list = {0};
    for (int level = 0; level < widths->count; level++)
        add_radixes(&list, widths->at[level], most);
    for (int i = 0; i < all->count; i++)
        if (memcmp(&all->at[i], &list, sizeof list) == 0)
            return;
    APPEND(*all) = list;
}

factorings factorings_of(const layout *where, bool rank_order)
{
    const int widest[] = {8, 4, 16, 5, 3, 2, 32, 2 * where->ranks};
    radix_list levels = level_widths(where, rank_order, WIDEST), flat = {1, {where->ranks}};
    radix_list by_host = {2, {levels.at[0], where->host_count}};
    factorings all = {0};
    for (int i = 0; i < COUNT_OF(widest) && where->ranks > 1; i++) {
        add_factoring(&all, &levels, widest[i]);
        if (where->host_count < where->ranks && where->host_count > 1)
            add_factoring(&all, &by_host, widest[i]);
        add_factoring(&all, &flat, widest[i]);
    }
    return all;
}
