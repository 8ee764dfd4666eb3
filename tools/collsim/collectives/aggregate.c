#include "collectives/aggregate/aggregate.h"

#include "collectives/facts.h"

static const char *const baselines[] = {"flat", "in_node", "balanced", NULL};

/* The baselines are never pruned, so that a report can set the winner against each. */
static void guess(const guesser *g)
{
    for (const char *const *each = baselines; *each; each++)
        guess_add(g, FIRST_WAVE, "%s", *each);
    guess_size_trees(g);
}

const collective_facts aggregate_facts = {
    .collective = &aggregate_collective,
    .guess = guess,
    .baselines = baselines,
};
