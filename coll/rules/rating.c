#include "rules/rating.h"

#include "estimate/layout_network.h"
#include "estimate/replay.h"

#include <math.h>

/* A bid is a time in picoseconds, and below that the entry's number. Entry 2i is candidate i adapted, and 2i + 1 the
 * same as it was found. */
enum { ENTRY_BITS = 16, FORMS = 2 };
static const double PICOSECONDS = 1e12;
#define SLOWEST ((int64_t)1 << (62 - ENTRY_BITS))

/* These bound a rank's work for one rule, to some tens of milliseconds. */
enum { MOST_RATED_MESSAGES = 60000, MOST_RATED_BLOCKS = 1 << 18, MOST_RATED_RANKS = 4096 };

static choice choice_of_entry(const rating_request *request, const level_list *levels, int entry)
{
    const rule_candidate *candidate = &request->candidates[entry / FORMS];
    choice found;
    reason why;
    choice_parse(request->collective, candidate->name, &found, &why);
    return entry % FORMS == 0 ? choice_adapt(&found, &candidate->found_on, levels) : found;
}

static call_shape rated_call(const rating_request *request)
{
    const collective *c = request->collective;
    int64_t unit = c->counts == NO_DATA ? 0 : c->has_operator ? sizeof(double) : 1;
    return (call_shape){c, request->where->ranks, unit ? GREATER(request->bytes / unit, 1) : 1, unit,
                        .commutative = true};
}

static bool is_small_enough(const rating_request *request)
{
    const collective *c = request->collective;
    int64_t ranks = request->where->ranks;
    bool has_all_pairs = c->input.block_per_rank && c->output.block_per_rank;
    return ranks <= MOST_RATED_RANKS && (!has_all_pairs || ranks * ranks <= MOST_RATED_BLOCKS);
}

/* One that cannot be rated still beats one that cannot serve. */
static int64_t rate(const rating_request *request, const network_model *net, const choice *chosen, int64_t *budget)
{
    call_shape call = rated_call(request);
    reason why;
    if (!choice_serves(chosen, request->where, call, &why))
        return SLOWEST;
    if (!chosen->algorithm->schedule || *budget <= 0 || !is_small_enough(request))
        return SLOWEST - 1;
    schedule *steps = choice_schedule(chosen, request->where, call, ALL_RANKS, MOST_RATED_MESSAGES);
    *budget -= steps ? steps->messages : MOST_RATED_MESSAGES;
    double time = steps ? replay_schedule(net, steps, INFINITY).time : INFINITY;
    schedule_free(steps);
    return (int64_t)fmin(time * PICOSECONDS, (double)(SLOWEST - 1));
}

int64_t rating_bid(const rating_request *request, int rank)
{
    level_list levels = levels_of(request->where);
    network_model net = layout_network_new(request->where, request->prices);
    int64_t best = INT64_MAX, budget = MOST_RATED_MESSAGES;
    int entries = LESSER(FORMS * request->count, 1 << ENTRY_BITS);
    for (int entry = rank; entry < entries; entry += request->where->ranks) {
        choice chosen = choice_of_entry(request, &levels, entry);
        if (entry % FORMS != 0 && chosen.key == choice_of_entry(request, &levels, entry - 1).key)
            continue;
        int64_t bid = rate(request, &net, &chosen, &budget) << ENTRY_BITS | entry;
        best = LESSER(best, bid);
    }
    layout_network_free(&net);
    return best;
}

choice rating_winner(const rating_request *request, int64_t least_bid)
{
    level_list levels = levels_of(request->where);
    return choice_of_entry(request, &levels, (int)(least_bid % (1 << ENTRY_BITS)));
}
