#include "search/guesses.h"

#include "search/neighbours.h"

#include <math.h>

enum {
    MOST_MEAN_BYTES = 1 << 28, /* so that its multiples stay within the parameters' range */
    SHORT_BYTES = 2048,        /* up to here the cost of a message shapes a tree more than its bytes do */
    MANY_RANKS = 1024,         /* above this, a root that hears from every rank is slow to simulate */
    WIDEST_RADIX = 64,
    MOST_BLOCKS_IN_A_SEGMENT = 16,
    LONGEST_RECORD = 1 << 16,
    MOST_FACTORINGS = 6
};

void guess_add(const guesser *g, wave when, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g->add(g->user, when, name);
}

void guess_size_trees(const guesser *g)
{
    int ranks = g->layout->ranks, mean = (int)CLAMP(g->mean_bytes, 1, MOST_MEAN_BYTES);
    int whole_host = MAX(ranks / g->layout->host_count, 2), everyone = MAX(ranks, 2);
    guess_add(g, FIRST_WAVE, "levels");
    guess_add(g, FIRST_WAVE, "deadline:size=%d", MIN(mean, SHORT_BYTES));
    for (int gap = 50; gap > 1 && mean <= SHORT_BYTES; gap /= 3)
        guess_add(g, LIKELY_WAVE, "deadline:size=%d:gap=%d", mean, gap);
    if (g->sizes_vary)
        guess_add(g, LIKELY_WAVE, "deadline:size=1:direct=%d", 2 * mean);
    guess_add(g, LIKELY_WAVE, "levels:radix=%d-%d", whole_host, everyone);
    guess_add(g, COSTLY_WAVE, "levels:radix=%d-%d:segment=%d", whole_host, everyone, 4 * mean);
    for (int radix = 4; radix < ranks && radix <= WIDEST_RADIX; radix *= ranks > MANY_RANKS ? 4 : 2)
        guess_add(g, COSTLY_WAVE, "knomial:radix=%d", radix);
    for (int64_t blocks = 1; blocks <= MOST_BLOCKS_IN_A_SEGMENT && layout_torus(g->layout); blocks *= 4)
        guess_add(g, LIKELY_WAVE, "spokes:segment=%d", (int)MIN(blocks * mean, MOST_MEAN_BYTES));
    if (ranks > MANY_RANKS)
        return;
    guess_add(g, LIKELY_WAVE, "knomial:radix=%d", everyone);
    guess_add(g, LIKELY_WAVE, "knomial:radix=%d:direct=1", everyone);
    guess_add(g, LIKELY_WAVE, "deadline:size=1:direct=1");
    guess_add(g, COSTLY_WAVE, "knomial:radix=2:direct=1");
}

/* Blocks from this size on go straight. A receiver makes room for the longest, so it is no more than is needed. */
static int direct_for(const guesser *g)
{
    return (int)MIN((g->sizes_vary ? 4 : 1) * g->mean_bytes + 1, LONGEST_RECORD);
}

/* Whether a block takes its link so little time that saving its message could pay for carrying it twice. */
static bool blocks_are_short(const guesser *g)
{
    const layout *where = g->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double overhead = where->figures.send_overhead + where->figures.receive_overhead;
    return (double)g->mean_bytes <= fmax(SHORT_BYTES, overhead * path.bandwidth);
}

static void guess_levels(const guesser *g, int direct)
{
    factorings all = factorings_of(g->layout, false);
    for (int i = 0; i < MIN(all.count, MOST_FACTORINGS); i++) {
        g_autofree char *radixes = radix_list_text(&all.at[i]);
        guess_add(g, i == 0 ? FIRST_WAVE : LIKELY_WAVE, "levels:radix=%s:direct=%d", radixes, direct);
    }
    free(all.at);
}

void guess_record_trees(const guesser *g)
{
    int direct = direct_for(g), size = (int)CLAMP(g->mean_bytes, 1, SHORT_BYTES);
    guess_add(g, g->layout->ranks > MANY_RANKS && blocks_are_short(g) ? COSTLY_WAVE : FIRST_WAVE, "linear");
    if (layout_torus(g->layout))
        guess_add(g, LIKELY_WAVE, "spokes:direct=%d", direct);
    if (!blocks_are_short(g))
        return;
    guess_levels(g, direct);
    for (int gap = 100; gap > 10; gap /= 2)
        guess_add(g, LIKELY_WAVE, "deadline:size=%d:gap=%d:direct=%d", size, gap, direct);
}

void guess_record_routes(const guesser *g)
{
    int ranks = g->layout->ranks, direct = direct_for(g);
    bool is_short = blocks_are_short(g);
    guess_add(g, is_short ? COSTLY_WAVE : FIRST_WAVE, "pairwise");
    if (ranks <= MANY_RANKS)
        guess_add(g, COSTLY_WAVE, "pairwise:window=%d", is_short ? ranks : 2);
    if (!is_short)
        return;
    guess_levels(g, direct);
    for (int stages = 2; stages <= 3; stages++)
        guess_add(g, LIKELY_WAVE, "bruck:radix=%d:direct=%d", MAX(2, (int)ceil(pow(ranks, 1.0 / stages) - 1e-9)),
                  direct);
}
