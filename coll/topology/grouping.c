#include "topology/grouping.h"

#include "base/span.h"

#include <math.h>

grouping grouping_first(const lineup *row)
{
    grouping groups = {.count = row->size, .start = NEW_ARRAY(int, row->size + 1)};
    for (int i = 0; i <= row->size; i++)
        groups.start[i] = i;
    return groups;
}

static int run_end(const lineup *row, const grouping *groups, int first, int level)
{
    int end = first + 1;
    while (end < groups->count && row->split[groups->start[end]] <= level)
        end++;
    return end;
}

int grouping_longest_run(const lineup *row, const grouping *groups, int level)
{
    int longest = 0;
    for (int first = 0, end; first < groups->count; first = end) {
        end = run_end(row, groups, first, level);
        longest = GREATER(longest, end - first);
    }
    return longest;
}

grouping grouping_merge(const lineup *row, const grouping *before, int radix)
{
    grouping after = {.level = before->level,
                      .start = NEW_ARRAY(int, before->count + 1),
                      .member = NEW_ARRAY(int, before->count + 1)};
    while (after.level < row->levels - 1 && grouping_longest_run(row, before, after.level) < GREATER(radix, 2))
        after.level++;
    for (int first = 0, end; first < before->count; first = end) {
        end = run_end(row, before, first, after.level);
        int64_t parts = radix == WHOLE_LEVEL ? 1 : divide_up(end - first, radix);
        for (int part = 0; part < parts; part++)
            after.member[after.count++] = span_part((span){first, end}, part, parts).start;
    }
    after.member[after.count] = before->count;
    for (int i = 0; i <= after.count; i++)
        after.start[i] = before->start[after.member[i]];
    return after;
}

void grouping_free(grouping *groups)
{
    free(groups->start);
    free(groups->member);
}

void even_radixes(int size, int stages, int *radixes)
{
    for (int i = 0; i < stages; i++) {
        int ideal = GREATER(2, (int)ceil(pow(size, 1.0 / (stages - i)) - 1e-9)), radix = ideal;
        /* A divisor close by keeps the groups equal. */
        for (int near = ideal + ideal / 2; near >= 2 && near > ideal / 2; near--)
            if (size % near == 0 && (size % radix != 0 || abs(near - ideal) <= abs(radix - ideal)))
                radix = near;
        radixes[i] = radix;
        size = divide_up(size, radix);
    }
}
