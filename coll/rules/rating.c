#include "rules/rating.h"

#include "estimate/layout_network.h"
#include "estimate/play_schedule.h"
#include "rules/variations.h"

#include <math.h>

/* A bid is a whole number that a double holds exactly: a time in ticks, and below that the entry's number. Entry 2i
 * is candidate i adapted, and 2i + 1 the same as it was found. In a refinement, the entries are the variations. */
enum { FORMS = 2, MOST_ENTRIES = FORMS * MOST_RULE_CANDIDATES };
static const double TICK_S = 1e-10, CANNOT_SERVE = 0x1p43, CANNOT_BE_RATED = 0x1p43 - 1;

/* These bound a rank's work for one round of bids, to some tens of milliseconds. */
enum { MOST_RATED_MESSAGES = 60000, MOST_RATED_BLOCKS = 1 << 18, MOST_RATED_RANKS = 4096 };

/* A variation must gain more than the model may be wrong by. */
enum { MOST_REFINEMENTS = 3, MOST_VARIATIONS = 96 };
static const double HEAD_START = 0.98;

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
    return ranks <= MOST_RATED_RANKS && (!has_all_pairs(c) || ranks * ranks <= MOST_RATED_BLOCKS);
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

/* A long pipeline is rated with fewer segments, which makes it seem a little slower than it is. */
static double estimate_coarsely(const rating_request *request, const network_model *net, choice chosen, call_shape call,
                                int64_t *budget)
{
    enum { COARSENING = 4 };
    int64_t left = *budget;
    double time = estimate(request, net, &chosen, call, budget);
    argument *segments = (argument *)choice_argument(&chosen, "segments");
    if (isfinite(time) || !segments || segments->numbers[0] == 1)
        return time;
    char name[MAX_NAME_LENGTH];
    reason why;
    snprintf(segments->text, sizeof segments->text, "%d", (int)divide_up(segments->numbers[0], COARSENING));
    choice_name(&chosen, name);
    *budget = left;
    return choice_parse(request->collective, name, &chosen, &why)
               ? estimate_coarsely(request, net, chosen, call, budget)
               : INFINITY;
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
    double time = estimate_coarsely(request, &net, chosen, call, &budget);
    layout_network_free(&net);
    return time;
}

static bool is_foregone(const rating_request *request, choice *winner)
{
    level_list levels = levels_of(request->where);
    *winner = choice_of_entry(request, &levels, 0);
    return !collective_size_is_known(request->collective) ||
           (request->count == 1 && !request->refines && winner->key == choice_of_entry(request, &levels, 1).key);
}

static choice_list variations_of_leader(const rating_request *request)
{
    return variations_of(request->leader, request->where, rated_call(request, rating_size(request->bytes)),
                         MOST_VARIATIONS);
}

static double ticks_of(double seconds) { return fmin(round(seconds / TICK_S), CANNOT_BE_RATED); }

static double bid_on_candidates(const rating_request *request, const network_model *net, call_shape call, int rank)
{
    level_list levels = levels_of(request->where);
    double best = INFINITY;
    int64_t budget = MOST_RATED_MESSAGES;
    for (int entry = rank; entry < FORMS * request->count; entry += request->where->ranks) {
        choice chosen = choice_of_entry(request, &levels, entry);
        reason why;
        if (entry % FORMS != 0 && chosen.key == choice_of_entry(request, &levels, entry - 1).key)
            continue;
        double ticks = choice_serves(&chosen, request->where, call, &why)
                           ? ticks_of(estimate_coarsely(request, net, chosen, call, &budget))
                           : CANNOT_SERVE;
        best = fmin(best, ticks * MOST_ENTRIES + entry);
    }
    return best;
}

/* A leader that cannot be rated in full stays. */
static double bid_on_variations(const rating_request *request, const network_model *net, call_shape call, int rank)
{
    choice_list variations = variations_of_leader(request);
    double best = INFINITY;
    int64_t budget = MOST_RATED_MESSAGES;
    for (int entry = rank; entry < variations.count; entry += request->where->ranks) {
        reason why;
        const choice *each = &variations.at[entry];
        double time =
            choice_serves(each, request->where, call, &why) ? estimate(request, net, each, call, &budget) : INFINITY;
        if (entry == 0)
            time = isfinite(time) ? HEAD_START * time : 0;
        best = fmin(best, ticks_of(time) * MOST_ENTRIES + entry);
    }
    free(variations.at);
    return best;
}

double rating_bid(const rating_request *request, int rank)
{
    if (rank >= (request->leader ? MOST_VARIATIONS : FORMS * request->count))
        return INFINITY;
    network_model net = layout_network_new(request->where, request->prices);
    call_shape call = rated_call(request, rating_size(request->bytes));
    double best = (request->leader ? bid_on_variations : bid_on_candidates)(request, &net, call, rank);
    layout_network_free(&net);
    return best;
}

static int entry_of_bid(double bid) { return isfinite(bid) ? (int)fmod(bid, MOST_ENTRIES) : 0; }

choice rating_choose(const rating_request *request, least_bid_finder *least_bid, void *user)
{
    choice winner;
    if (is_foregone(request, &winner))
        return winner;
    level_list levels = levels_of(request->where);
    winner = choice_of_entry(request, &levels, entry_of_bid(least_bid(request, user)));
    rating_request refinement = *request;
    refinement.leader = &winner;
    for (int round = 0; request->refines && round < MOST_REFINEMENTS; round++) {
        int entry = entry_of_bid(least_bid(&refinement, user));
        if (entry == 0)
            break;
        choice_list variations = variations_of_leader(&refinement);
        winner = variations.at[entry];
        free(variations.at);
    }
    return winner;
}

static double least_of_each_rank(const rating_request *request, void *user)
{
    (void)user;
    double least = INFINITY;
    for (int rank = 0; rank < request->where->ranks; rank++)
        least = fmin(least, rating_bid(request, rank));
    return least;
}

choice rating_choose_alone(const rating_request *request) { return rating_choose(request, least_of_each_rank, NULL); }
