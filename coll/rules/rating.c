#include "rules/rating.h"

#include "estimate/layout_network.h"
#include "estimate/play_schedule.h"

#include <math.h>

/* A bid is a whole number that a double holds exactly: a time in ticks, and below that the entry's number. Entry 2i is
 * candidate i adapted, and 2i + 1 the same as it was found. */
enum { FORMS = 2, MOST_ENTRIES = FORMS * MOST_RULE_CANDIDATES };
static const double TICK_S = 1e-10, CANNOT_SERVE = 0x1p43, CANNOT_BE_RATED = 0x1p43 - 1;

/* These bound a rank's work for one rule, to some tens of milliseconds. */
enum { MOST_RATED_MESSAGES = 60000, MOST_RATED_BLOCKS = 1 << 18, MOST_RATED_RANKS = 4096 };

rule_candidate rule_candidate_new(const collective *which, const char *name, const layout *found_on)
{
    choice found;
    reason why;
    bool adapts = choice_parse(which, name, &found, &why) && choice_has_stages(&found);
    return (rule_candidate){name, adapts ? levels_of(found_on) : (level_list){0}};
}

int64_t rating_size(int64_t bytes) { return bytes > 0 ? (int64_t)exp2(round(log2((double)bytes))) : 0; }

static choice choice_of_entry(const rating_request *request, const level_list *levels, int entry)
{
    const rule_candidate *candidate = &request->candidates[entry / FORMS];
    choice found;
    reason why;
    choice_parse(request->collective, candidate->name, &found, &why);
    return entry % FORMS == 0 ? choice_adapt(&found, &candidate->found_on, levels) : found;
}

static call_shape rated_call(const rating_request *request, int64_t bytes)
{
    const collective *c = request->collective;
    int64_t unit = c->counts == NO_DATA ? 0 : c->has_operator ? sizeof(double) : 1;
    return (call_shape){c, request->where->ranks, unit ? GREATER(bytes / unit, 1) : 1, unit, .commutative = true};
}

static bool is_small_enough(const rating_request *request)
{
    const collective *c = request->collective;
    int64_t ranks = request->where->ranks;
    bool has_all_pairs = c->input.block_per_rank && c->output.block_per_rank;
    return ranks <= MOST_RATED_RANKS && (!has_all_pairs || ranks * ranks <= MOST_RATED_BLOCKS);
}

static double estimate(const rating_request *request, const network_model *net, const choice *chosen, call_shape call,
                       int64_t *budget)
{
    if (!chosen->algorithm->schedule || *budget <= 0 || !is_small_enough(request))
        return INFINITY;
    schedule *steps = choice_schedule(chosen, request->where, call, ALL_RANKS, MOST_RATED_MESSAGES);
    *budget -= steps ? steps->messages : MOST_RATED_MESSAGES;
    double time = steps ? play_roughly(net, steps, NULL, INFINITY).time : INFINITY;
    schedule_free(steps);
    return time;
}

double rating_estimate(const rating_request *request, const char *name)
{
    choice chosen;
    reason why;
    call_shape call = rated_call(request, request->bytes);
    if (!choice_parse(request->collective, name, &chosen, &why) || !choice_serves(&chosen, request->where, call, &why))
        return INFINITY;
    network_model net = layout_network_new(request->where, request->prices);
    int64_t budget = MOST_RATED_MESSAGES;
    double time = estimate(request, &net, &chosen, call, &budget);
    layout_network_free(&net);
    return time;
}

bool rating_is_foregone(const rating_request *request, choice *winner)
{
    level_list levels = levels_of(request->where);
    *winner = choice_of_entry(request, &levels, 0);
    return !collective_size_is_known(request->collective) ||
           (request->count == 1 && winner->key == choice_of_entry(request, &levels, 1).key);
}

double rating_bid(const rating_request *request, int rank)
{
    int entries = FORMS * request->count;
    if (rank >= entries)
        return INFINITY;
    level_list levels = levels_of(request->where);
    network_model net = layout_network_new(request->where, request->prices);
    call_shape call = rated_call(request, rating_size(request->bytes));
    double best = INFINITY;
    int64_t budget = MOST_RATED_MESSAGES;
    for (int entry = rank; entry < entries; entry += request->where->ranks) {
        choice chosen = choice_of_entry(request, &levels, entry);
        reason why;
        if (entry % FORMS != 0 && chosen.key == choice_of_entry(request, &levels, entry - 1).key)
            continue;
        double ticks = choice_serves(&chosen, request->where, call, &why)
                           ? fmin(round(estimate(request, &net, &chosen, call, &budget) / TICK_S), CANNOT_BE_RATED)
                           : CANNOT_SERVE;
        best = fmin(best, ticks * MOST_ENTRIES + entry);
    }
    layout_network_free(&net);
    return best;
}

choice rating_winner(const rating_request *request, double least_bid)
{
    level_list levels = levels_of(request->where);
    return choice_of_entry(request, &levels, isfinite(least_bid) ? (int)fmod(least_bid, MOST_ENTRIES) : 0);
}

choice rating_choose_alone(const rating_request *request)
{
    choice winner;
    if (rating_is_foregone(request, &winner))
        return winner;
    double least_bid = INFINITY;
    for (int rank = 0; rank < request->where->ranks; rank++)
        least_bid = fmin(least_bid, rating_bid(request, rank));
    return rating_winner(request, least_bid);
}
