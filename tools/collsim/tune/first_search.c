#include "tune/first_search.h"

#include "tune/entrants.h"
#include "tune/heats.h"
#include "tune/simulate.h"

#include <math.h>

/* The first pass cannot be cut short. It takes every fourth size, or fewer if there are many collectives. */
enum { USUAL_STRIDE = 4, WIDEST_STRIDE = 16, MOST_IN_FIRST_PASS = 24, BORROWED_KINDS = 3 };

/* How many greater sizes its collective has. */
static guint place_of(const contest_list *all, guint index)
{
    guint end = index + 1;
    while (end < all->len && contest_at(all, end)->collective == contest_at(all, index)->collective)
        end++;
    return end - 1 - index;
}

/* Every `stride`th size from the greatest down, but for those that the pass before had. */
static contest_list *pass_of(const contest_list *all, guint stride, bool is_first)
{
    contest_list *pass = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        guint from_top = place_of(all, i);
        if (from_top % stride == 0 && (is_first || from_top % (2 * stride) != 0))
            g_ptr_array_add(pass, contest_at(all, i));
    }
    return pass;
}

static guint first_stride(const contest_list *all)
{
    guint stride = USUAL_STRIDE;
    while (stride < WIDEST_STRIDE && all->len > MOST_IN_FIRST_PASS * stride)
        stride *= 2;
    return stride;
}

static void borrow_from(const site *s, contest *c, const contest *lender)
{
    layout *where = site_layout(s, c->where);
    rating_request request = {c->collective, .bytes = c->bytes, .where = where, .prices = &s->prices};
    for (const entry *e = lender->entries.at; e < lender->entries.at + lender->entries.count; e++)
        if (kind_of_name(e->name) == LIBCOLL && (!isnan(e->simulated_s) || !strchr(e->name, ':')))
            contest_entry(c, e->name)->estimated_s = rating_estimate(&request, e->name);
    layout_free(where);
    /* A winner that is too large to rate must not come last for that. */
    const entry *winner = contest_find(lender, contest_leader(lender));
    if (winner && isinf(contest_entry(c, winner->name)->estimated_s))
        contest_entry(c, winner->name)->estimated_s = winner->estimated_s * (double)c->bytes / (double)lender->bytes;
}

/* Sizes at multiples of `stride` were searched. */
static void borrow(const site *s, const contest_list *all, guint stride)
{
    for (guint i = 0; i < all->len; i++) {
        contest *c = contest_at(all, i);
        guint behind = place_of(all, i) % stride;
        if (behind == 0)
            continue;
        borrow_from(s, c, contest_at(all, i + behind));
        if (i + behind >= stride && contest_at(all, i + behind - stride)->collective == c->collective)
            borrow_from(s, c, contest_at(all, i + behind - stride));
        if (!c->on_machine)
            enter_kinds(c, BORROWED_KINDS);
    }
}

bool search_job_sizes(tuning *t, double share, GError **error)
{
    ledger_announce(t->ledger, "searching for algorithms in simulation");
    double each_s = 0; /* of the last pass. The first has the greatest size, and is no guide to the third. */
    for (guint stride = first_stride(t->of_job), searched = 0; stride > 0; stride /= 2) {
        g_autoptr(GPtrArray) pass = pass_of(t->of_job, stride, searched == 0);
        if (searched > 0 && each_s * pass->len > ledger_left(t->ledger, share)) {
            borrow(&t->site, t->of_job, 2 * stride);
            return heats_run(&t->site, t->of_job, 0, IN_ANY_CASE, error);
        }
        double start_s = ledger_spent(t->ledger);
        if (!simulate_search(&t->site, pass, error) || !ledger_end_step(t->ledger, error))
            return false;
        searched += pass->len;
        each_s = pass->len > 0 ? (ledger_spent(t->ledger) - start_s) / pass->len : each_s;
    }
    return true;
}
