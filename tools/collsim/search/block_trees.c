/* Seeds and neighbours among the trees that carry a block for each rank. */
#include "search/families.h"
#include "search/radixes.h"

#include <math.h>

/* On more ranks than this, only the first few gaps are tried. */
enum { MANY_RANKS = 4096, GAPS_FOR_MANY = 5 };

static char *join(const int64_t *numbers, int count)
{
    GString *text = g_string_new(NULL);
    while (count > 1 && numbers[count - 1] == numbers[count - 2])
        count--;
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? "-" : "", numbers[i]);
    return g_string_free(text, false);
}

static void try_levels(search *s, const argument *radixes, const argument *segments)
{
    g_autofree char *radix = join(radixes->numbers, radixes->count),
                    *segment = join(segments->numbers, segments->count);
    search_try(s, "levels:radix=%s:segment=%s", radix, segment);
}

void levels_seeds(search *s)
{
    radix_list widths = level_widths(s->net->layout, false, WIDEST);
    int ranks = s->net->layout->ranks;
    const argument whole = {.count = 1};
    /* The first `kept` levels gather as they are, and their leaders send to the root. */
    for (int kept = 1; kept < widths.count; kept++) {
        argument radixes = {.count = kept + 1};
        for (int level = 0; level <= kept; level++)
            radixes.numbers[level] = level < kept ? widths.at[level] : ranks;
        try_levels(s, &radixes, &whole);
    }
    for (int radix = 2; radix < ranks; radix *= 2)
        try_levels(s, &(argument){.count = 2, .numbers = {radix, radix * radix >= ranks ? ranks : radix}}, &whole);
    try_levels(s, &whole, &whole);
}

void timed_tree_seeds(search *s)
{
    /* A tree's shape jumps about with its gap, and is cheap to estimate, so many gaps are tried. */
    const int gaps[] = {100, 50, 25, 10, 4, 75, 125, 90, 110, 60, 40, 150, 95, 105, 82, 67, 33, 17, 7};
    for (int i = 0; i < (s->net->layout->ranks <= MANY_RANKS ? COUNT_OF(gaps) : GAPS_FOR_MANY); i++) {
        search_try(s, "deadline:gap=%d", gaps[i]);
        search_try(s, "ripple:gap=%d:weight=0:pack=0", gaps[i]);
        for (int weight = 50; weight <= 800 && abs(gaps[i] - 100) <= 10; weight *= 2)
            for (int pack = 0; pack <= (s->net->hosts.count < s->net->layout->ranks); pack++)
                search_try(s, "ripple:gap=%d:weight=%d:pack=%d", gaps[i], weight, pack);
    }
}

void spokes_seeds(search *s)
{
    for (int64_t blocks = 1; blocks <= 16; blocks *= 4)
        search_try(s, "spokes:segment=%" G_GINT64_FORMAT, blocks * s->call.count);
}

void levels_neighbours(search *s, const choice *around)
{
    const argument *radixes = &around->arguments[0], *segments = &around->arguments[1];
    int stages = MIN(radixes->count + 1, MAX_LIST_LENGTH);
    for (int stage = 0; stage < stages; stage++) {
        argument changed = {.count = MAX(stages, segments->count)};
        int64_t radix = argument_item(radixes, stage), segment = argument_item(segments, stage);
        const int64_t other_radixes[] = {2 * radix, radix / 2, radix + radix / 3, radix - radix / 4};
        for (int option = 0; option < COUNT_OF(other_radixes) && radix < s->net->layout->ranks; option++) {
            for (int i = 0; i < changed.count; i++)
                changed.numbers[i] = i == stage ? other_radixes[option] : argument_item(radixes, i);
            if (other_radixes[option] >= 2)
                try_levels(s, &changed, segments);
        }
        const int64_t other_segments[] = {segment ? 2 * segment : 4 * s->call.count,
                                          segment ? segment / 2 : s->call.count};
        for (int option = 0; option < COUNT_OF(other_segments) && stage > 0; option++) {
            for (int i = 0; i < changed.count; i++)
                changed.numbers[i] = i == stage ? other_segments[option] : argument_item(segments, i);
            try_levels(s, radixes, &changed);
        }
    }
}
