#include "search/guesses.h"

enum {
    MOST_MEAN_BYTES = 1 << 28, /* so that its multiples stay within the parameters' range */
    SHORT_BYTES = 2048,        /* up to here the cost of a message shapes a tree more than its bytes do */
    MANY_RANKS = 1024,         /* above this, a root that hears from every rank is slow to simulate */
    WIDEST_RADIX = 64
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
    if (ranks > MANY_RANKS)
        return;
    guess_add(g, LIKELY_WAVE, "knomial:radix=%d", everyone);
    guess_add(g, LIKELY_WAVE, "knomial:radix=%d:direct=1", everyone);
    guess_add(g, LIKELY_WAVE, "deadline:size=1:direct=1");
    guess_add(g, COSTLY_WAVE, "knomial:radix=2:direct=1");
}

void guess_record_trees(const guesser *g)
{
    guess_add(g, FIRST_WAVE, "levels");
    guess_add(g, LIKELY_WAVE, "deadline:size=%d", (int)CLAMP(g->mean_bytes, 1, SHORT_BYTES));
}

void guess_record_routes(const guesser *g)
{
    guess_add(g, FIRST_WAVE, g->mean_bytes < SHORT_BYTES ? "levels" : "pairwise");
}
