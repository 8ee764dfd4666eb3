/* The solver revises only some flows, so after each change its rates are checked against the plain definition. */
#include "estimate/fair_rates.h"
#include "machines.h"
#include "testing.h"

#include <math.h>

enum { LINKS = 12, FLOWS = 30, HOPS = 3, CHANGES = 120 };
static const double CLOSE = 1e-6, REVERSE_LOAD = 0.05;

typedef struct {
    network_path *path, *back;
    int number; /* in the solver */
    int copies;
} test_flow;

/* Few distinct figures make many ties. */
static network_path *random_path(dice *d)
{
    network_path *path = allocate_zeroed(1, sizeof *path + HOPS * sizeof(int));
    path->bandwidth = roll(d, 0, 3) == 0 ? roll(d, 1, 4) : 100;
    path->weight = roll(d, 1, 3);
    for (int hops = roll(d, 0, HOPS); path->count < hops;)
        path->links[path->count++] = roll(d, 0, LINKS - 1);
    return path;
}

static double share_on(const test_flow *flow, int link)
{
    double share = 0;
    for (int i = 0; flow->path && i < flow->path->count; i++)
        share += flow->path->links[i] == link;
    for (int i = 0; flow->path && i < flow->back->count; i++)
        share += flow->back->links[i] == link ? REVERSE_LOAD : 0;
    return share;
}

/* No link is overloaded, and each flow is at its own most, or at the highest level of some full link. */
static void require_fairness(const fair_rates *f, const test_flow *flows, const double *bandwidth)
{
    double load[LINKS] = {0}, top[LINKS] = {0};
    for (int link = 0; link < LINKS; link++) {
        for (const test_flow *each = flows; each < flows + FLOWS; each++)
            if (share_on(each, link) > 0) {
                load[link] += each->copies * share_on(each, link) * f->flows.at[each->number].rate;
                top[link] = fmax(top[link], f->flows.at[each->number].rate / each->path->weight);
            }
        require(load[link] <= bandwidth[link] * (1 + CLOSE), "link %d is overloaded", link);
    }
    for (const test_flow *each = flows; each < flows + FLOWS; each++) {
        if (!each->path)
            continue;
        double rate = f->flows.at[each->number].rate;
        bool is_held = rate >= each->path->bandwidth * (1 - CLOSE);
        for (int link = 0; link < LINKS; link++)
            is_held |= share_on(each, link) > 0 && load[link] >= bandwidth[link] * (1 - CLOSE) &&
                       rate / each->path->weight >= top[link] * (1 - CLOSE);
        require(is_held && rate <= each->path->bandwidth * (1 + CLOSE), "flow %d has a rate of %g", each->number, rate);
    }
}

static void start_or_end(fair_rates *f, test_flow *flow, dice *d, bool may_copy)
{
    if (flow->path && may_copy && roll(d, 0, 2) == 0) {
        fair_rates_add_copy(f, flow->number);
        flow->copies++;
        return;
    }
    if (flow->path) {
        fair_rates_remove(f, flow->number);
        if (--flow->copies > 0)
            return;
        free(flow->path);
        free(flow->back);
        *flow = (test_flow){0};
        return;
    }
    *flow = (test_flow){random_path(d), random_path(d), .copies = 1};
    flow->path->back = flow->back;
    flow->number = fair_rates_add(f, flow->path, flow->path->weight);
}

static void rates_stay_fair_as_flows_come_and_go(void **state)
{
    (void)state;
    dice d = {7};
    for (int trial = 0; trial < 40; trial++) {
        double bandwidth[LINKS];
        for (int link = 0; link < LINKS; link++)
            bandwidth[link] = 6 * roll(&d, 1, 3);
        network_model net = {.link_bandwidth = &(link_bandwidths){bandwidth, LINKS}, .reverse_load = REVERSE_LOAD};
        fair_rates f = {&net};
        test_flow flows[FLOWS] = {0};
        for (int change = 0; change < CHANGES; change++) {
            for (int first = roll(&d, 0, FLOWS - 1), count = roll(&d, 1, 3); count > 0; count--)
                start_or_end(&f, &flows[(first + count) % FLOWS], &d, trial % 2);
            fair_rates_solve(&f);
            require_fairness(&f, flows, bandwidth);
        }
        for (test_flow *each = flows; each < flows + FLOWS; each++)
            while (each->path)
                start_or_end(&f, each, &d, false);
        fair_rates_free(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rates_stay_fair_as_flows_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
