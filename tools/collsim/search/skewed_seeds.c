/* When the others have done their part, what counts is the late rank's own way to the result. Shallow plans shorten it,
 * at the cost of crowding that the early ranks have time for. The sketch knows only the crowding, and would drop them.
 */
#include "search/skewed_seeds.h"

#include "search/radixes.h"

static const double WORTH_CUTTING = 1.5;

/* Of all stages but the last, and of the last. A collective refuses those that it has no use for. */
static const char *const kinds[] = {"ss", "xx", "sx", "rr", "sr"};

static void try_plan(search *s, const radix_list *radixes, const char *kind)
{
    g_autoptr(GString) plan = g_string_new(NULL);
    for (int i = 0; i < radixes->count; i++)
        g_string_append_printf(plan, "%s%c%d", i > 0 ? "-" : "", kind[i + 1 == radixes->count], radixes->at[i]);
    double whole = search_try(s, "mixed:plan=%s", plan->str);
    if (whole < WORTH_CUTTING * s->best)
        search_try(s, "mixed:plan=%s:segments=%d", plan->str, FEW_SEGMENTS);
}

static void try_kinds(search *s, radix_list radixes)
{
    for (int i = 0; i < COUNT_OF(kinds); i++)
        try_plan(s, &radixes, kinds[i]);
}

void skewed_seeds(search *s)
{
    int ranks = s->call.ranks;
    radix_list halves = {2};
    even_radixes(ranks, halves.count, halves.at);
    try_kinds(s, halves);
    try_kinds(s, level_widths(s->net->layout, !s->call.commutative, WIDEST));
    try_kinds(s, (radix_list){1, {ranks}});
    for (int radix = 2; radix < ranks; radix *= 2)
        try_kinds(s, (radix_list){2, {radix, (int)divide_up(ranks, radix)}});
}
