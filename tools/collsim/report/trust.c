/* How far to trust the times. */
#include "report/sections.h"
#include "words/ties.h"

static void trust_simulated(page *p, const overview *const *studies, int count)
{
    bool any_stock = false, any_libraries = false, all_together = true, any_played = false;
    for (int i = 0; i < count; i++) {
        any_stock |= !studies[i]->on_machine && studies[i]->study->costs->model == MODEL_STOCK;
        for (guint row = 0; row < studies[i]->rows->len; row++)
            any_played |= result_at(studies[i]->rows, row)->timed_by == TIMED_BY_PLAYER;
        any_libraries |= studies[i]->has_libraries;
        all_together &= studies[i]->study->arrival.law == TOGETHER;
    }
    /* The figures are those of docs/fit.md and docs/player.md. */
    page_add(p,
             "<li>Simulated times are only as true as the platform file. Fitted to one run of a real cluster "
             "(<code>collsim platform fit</code>), a platform has predicted other runs within 10%% at the median and "
             "72%% at worst. One from data sheets may be further off, so take a gain under 1.2× as unproved.\n");
    if (any_played)
        page_add(
            p,
            "<li>Some times come from collsim's player, which follows SimGrid's rules without running MPI. It "
            "mostly gives the full simulation's time, and has been 2%% off, or about 3%% where ranks arrive apart.\n");
    if (any_stock)
        page_add(p, "<li>The stock model leaves out the cost of a message, of arithmetic and of sharing a host's "
                    "memory, so it flatters algorithms that send many messages.\n");
    if (any_libraries)
        page_add(p,
                 "<li>The libraries here are SMPI's imitations of older releases. A real one may choose otherwise.\n");
    page_add(p, "<li>No other job shares the network.\n");
    if (all_together)
        page_add(p, "<li>All ranks arrive together. <code>--arrival</code> shows what a late one changes.\n");
    page_add(p,
             "<li>With the machine at hand, let it decide: <code>collsim tune --out tuned -- mpirun -n N</code> races "
             "the best candidates against your MPI library, and writes rules.\n");
}

void section_trust(page *p, const overview *const *studies, int count)
{
    bool any_measured = false, any_simulated = false;
    for (int i = 0; i < count; i++) {
        any_measured |= studies[i]->on_machine;
        any_simulated |= !studies[i]->on_machine;
    }
    page_add(p, "<h2 id=\"trust\">How far to trust the times</h2>\n<ul>\n");
    if (any_measured)
        page_add(p,
                 "<li>Measured times are medians of calls in which the candidates took turns, on one allocation at one "
                 "time. Other hosts or other jobs' traffic can change them, and times within %.0f%% count as a tie.\n",
                 100 * tie_margin(true));
    if (any_simulated)
        trust_simulated(p, studies, count);
    page_add(p, "<li>Every winner's answer was proved, or checked on real data. The search finds a good algorithm, not "
                "provably the best.\n</ul>\n");
}
