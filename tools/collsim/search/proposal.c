#include "search/proposal.h"

#include "model/bound.h"
#include "model/estimate.h"
#include "model/pace.h"
#include "patterns/trees/family.h"

#include <math.h>

enum { AFFORDABLE_MESSAGES = 250000, AFFORDABLE_MESSAGES_A_RANK = 100 };
enum { LEAST_PROJECTED_SEGMENTS = 3, LEAST_PROJECTED_RANK_SEGMENTS = 150, LEAST_PROJECTED_MESSAGES = 8000 };

/* Of two that are about as fast, the simpler one is safer on a real network, and quicker to run under SMPI. One with
 * the most messages must gain the first share, and one that takes SMPI so long or longer the second. */
static const double HANDICAP_OF_MESSAGES = 0.01, HANDICAP_OF_EFFORT = 0.015, PATIENCE_S = 10;

/* Ever more segments gain a little in a projection, but less when they are played, which takes ever longer. */
static const double HANDICAP_OF_PROJECTED_MESSAGES = 0.08;

/* Copies inside a rank are free in simulation, but not on a machine. A candidate that would do nothing else must gain
 * the first share to lead the search. One that copies clearly more than the leader must gain the last to be tried. */
static const double HANDICAP_OF_COPYING = 0.05, CLEARLY_MORE_COPYING = 0.1, GAIN_FOR_COPYING = 0.01;

/* The cost model is within a percent or two, so trials decide among the few best that are that close. */
enum { MOST_FINALISTS = 4 };
static const double CLOSE = 1.03;

/* Where every rank has a block for each, long blocks are best sent one by one. So those p² messages must be allowed. */
int64_t affordable_messages(call_shape call)
{
    enum { MOST_RANKS_WITH_ALL_PAIRS = 1536 };
    int64_t ranks = call.ranks, usual = AFFORDABLE_MESSAGES + AFFORDABLE_MESSAGES_A_RANK * ranks;
    return has_all_pairs(call.collective) && ranks <= MOST_RANKS_WITH_ALL_PAIRS ? MAX(usual, ranks * ranks) : usual;
}

bool is_worth_projecting(int ranks, int64_t segments)
{
    return segments >= LEAST_PROJECTED_SEGMENTS && segments * ranks >= LEAST_PROJECTED_RANK_SEGMENTS;
}

/* A proposal with more is not worth building: it is slow to play, or stands no chance against the best. */
static int64_t message_limit(const rating_setup *setup)
{
    int64_t affordable = affordable_messages(setup->call);
    double lead_s = setup->skewed ? trial_mean_last_arrival(setup->skewed) : 0;
    int64_t useful = bound_messages_within(setup->net, setup->limit + lead_s);
    return useful > 0 ? MIN(useful, affordable) : affordable;
}

/* Of the rank that copies most, at the rate of arithmetic. */
static double time_of_copies(const fabric *net, const schedule *steps)
{
    int64_t most = 0;
    for (const rank_steps *own = steps->ranks; own < steps->ranks + steps->rank_count; own++) {
        int64_t units = 0;
        for (int i = 0; i < own->steps.count; i++)
            units += own->steps.at[i].kind == COPY ? own->steps.at[i].count : 0;
        most = MAX(most, units);
    }
    return costs_of_reduction(net->costs, (double)(most * steps->call.unit));
}

/* The schedule for the first `kept` of the proposal's segments. */
static schedule *first_segments(const proposal *p, const rating_setup *setup, int64_t kept, int64_t most_messages)
{
    int64_t segments = choice_value(&p->chosen, "segments", 1);
    call_shape call = setup->call;
    g_autofree int64_t *starts = call.starts ? g_new0(int64_t, call.ranks + 1) : NULL;
    for (int rank = 0; starts && rank < call.ranks; rank++)
        starts[rank + 1] = starts[rank] + divide_up((call.starts[rank + 1] - call.starts[rank]) * kept, segments);
    call.starts = starts;
    call.count = divide_up(call.count * kept, segments);
    g_autofree char *name = g_strdup_printf("%s:segments=%" G_GINT64_FORMAT, p->name, kept);
    choice shorter;
    reason why;
    bool parsed = choice_parse(call.collective, name, &shorter, &why);
    return parsed ? choice_schedule(&shorter, setup->net->layout, call, ALL_RANKS, most_messages) : NULL;
}

int64_t proposal_rate(proposal *p, const rating_setup *setup)
{
    fabric *net = setup->net;
    int64_t segments = MIN(choice_value(&p->chosen, "segments", 1), setup->call.count);
    /* The first segment alone would get another tree. */
    bool is_shaped_by_size = p->chosen.algorithm->tree && p->chosen.algorithm->tree->depends_on_size;
    p->projected = setup->may_project && !is_shaped_by_size && is_worth_projecting(setup->call.ranks, segments);
    /* On a torus, segments take turns in the two ways round a ring. */
    int64_t kept = layout_torus(net->layout) ? 2 : 1;
    double repeats = p->projected ? (double)segments / (double)kept : 1;
    int64_t most = (int64_t)((double)message_limit(setup) / repeats) + 1;
    schedule *steps = p->projected ? first_segments(p, setup, kept, most)
                                   : choice_schedule(&p->chosen, net->layout, setup->call, ALL_RANKS, most);
    if (steps && p->projected && repeats * (double)steps->messages < LEAST_PROJECTED_MESSAGES) {
        rating_setup in_full = *setup;
        in_full.may_project = false;
        schedule_free(steps);
        return proposal_rate(p, &in_full);
    }
    p->time = p->score = INFINITY;
    if (!steps)
        return setup->call.ranks + most / 2;

    int64_t ahead = choice_value(&p->chosen, "ahead", 0);
    double under_way = (double)(ahead > 0 ? ahead : steps->in_flight) / (double)kept;
    double later_s = p->projected ? (repeats - 1) * pace_of_schedule(net, steps, under_way) : 0;
    estimate guess = setup->skewed ? estimate_with_arrivals(net, steps, setup->skewed, setup->limit - later_s)
                                   : estimate_schedule(net, steps, setup->limit - later_s);
    double copies = repeats * time_of_copies(net, steps);
    p->time = guess.time + later_s;
    p->messages = (int64_t)(repeats * (double)steps->messages);
    p->copying = copies > 0 ? copies / (copies + p->time) : 0;
    double burden = (double)p->messages / (double)affordable_messages(setup->call);
    double handicap = p->projected ? HANDICAP_OF_PROJECTED_MESSAGES : HANDICAP_OF_MESSAGES;
    p->score = p->time * (1 + handicap * burden + HANDICAP_OF_COPYING * p->copying +
                          HANDICAP_OF_EFFORT * fmin(1, repeats * guess.effort / PATIENCE_S));
    int64_t work = setup->call.ranks + steps->runs.count + steps->messages + guess.work;
    schedule_free(steps);
    return work;
}

static bool copies_in_vain(const proposal *each, const proposal *best)
{
    return each->copying > best->copying + CLEARLY_MORE_COPYING && each->time > (1 - GAIN_FOR_COPYING) * best->time;
}

bool has_better_twin(const GPtrArray *proposals, guint among, const proposal *each)
{
    for (guint i = 0; i < among; i++) {
        const proposal *other = proposals->pdata[i];
        if (other != each && other->time == each->time && other->score <= each->score &&
            other->chosen.algorithm == each->chosen.algorithm)
            return true;
    }
    return false;
}

guint choose_finalists(GPtrArray *ranking)
{
    int64_t messages = 0;
    guint count = 0;
    for (guint i = 0; i < ranking->len && count < MOST_FINALISTS; i++) {
        proposal *each = ranking->pdata[i];
        const proposal *best = ranking->pdata[0];
        bool is_faster = each->time < best->time * (1 - GAIN_FOR_COPYING / 2);
        bool is_cheap_and_close =
            each->score <= CLOSE * best->score && messages + each->messages < AFFORDABLE_MESSAGES / 2;
        if (i > 0 && (each->projected || !(is_faster || is_cheap_and_close) || copies_in_vain(each, best) ||
                      has_better_twin(ranking, count, each)))
            continue;
        messages += each->messages;
        g_ptr_array_insert(ranking, (int)count++, g_ptr_array_steal_index(ranking, i));
    }
    return count;
}
