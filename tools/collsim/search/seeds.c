#include "search/families.h"
#include "search/neighbours.h"

#include <math.h>

enum { WIDEST_RADIX = 64, MANY_RANKS = 4096, GAPS_FOR_MANY = 4, WIDEST_WINDOW = 512 };

/* A tree's shape jumps about with its gap, and is cheap to estimate, so many gaps are tried. */
void gap_seeds(search *s)
{
    const int gaps[] = {100, 140, 50, 200, 120, 80, 170, 110, 90, 250, 65, 320, 30, 10, 3};
    for (int i = 0; i < (s->net->layout->ranks <= MANY_RANKS ? COUNT_OF(gaps) : GAPS_FOR_MANY); i++)
        search_try(s, "%s:gap=%d", s->family, gaps[i]);
}

void ripple_seeds(search *s)
{
    gap_seeds(s);
    for (int senders = 1; senders < divide_up(s->call.ranks, s->net->hosts.count) && s->net->hosts.count > 1;
         senders *= 2)
        for (int gap = 50; gap <= 200; gap *= 2)
            search_try(s, "%s:gap=%d:senders=%d", s->family, gap, senders);
}

/* For each number of rounds, the least radix that needs no more. */
void radix_seeds(search *s)
{
    int ranks = s->net->layout->ranks;
    for (int rounds = (int)ceil(log2(ranks)); rounds >= 1; rounds--) {
        int radix = MAX(2, (int)ceil(pow(ranks, 1.0 / rounds) - 1e-9));
        if (radix <= WIDEST_RADIX || rounds == 1)
            search_try(s, "%s:radix=%d", s->family, radix);
    }
}

void radix_list_seeds(search *s)
{
    factorings all = factorings_of(s->net->layout, false);
    for (int i = 0; i < all.count; i++) {
        g_autofree char *text = radix_list_text(&all.at[i]);
        search_try(s, "%s:radix=%s", s->family, text);
    }
    free(all.at);
}

/* Enough turns to cover the latency, and then all of them. */
void window_seeds(search *s)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double overhead = where->figures.send_overhead + where->figures.receive_overhead;
    double turn = fmax(overhead, (double)(s->call.count + ENVELOPE_BYTES) / path.bandwidth);
    int window = 2;
    while (window < MIN(where->ranks, WIDEST_WINDOW) && (window - 2) * turn < 2 * path.latency)
        window *= 2;
    search_try(s, "%s:window=%d:shuffle=1", s->family, MIN(window, where->ranks));
    for (int shuffle = 1; shuffle >= 0 && where->ranks <= WIDEST_WINDOW; shuffle--)
        search_try(s, "%s:window=%d:shuffle=%d", s->family, where->ranks, shuffle);
}
