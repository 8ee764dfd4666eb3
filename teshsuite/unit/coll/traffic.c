/* In a flood, messages on one path share a flow. They must arrive when they would on paths of their own. */
#include "estimate/traffic.h"
#include "machines.h"
#include "testing.h"

#include <math.h>

enum { LINKS = 5, PATHS = LINKS * LINKS, MESSAGES = 24000, STARTS_AT_ONCE = 200 };
static const double START_GAP_S = 1, PRECISION_S = 1e-9, CLOSE = 1e-6;

static network_path *new_path(int kind)
{
    network_path *path = allocate_zeroed(1, sizeof *path + 2 * sizeof(int));
    *path = (network_path){.bandwidth = 100, .weight = 1 + kind % 2, .count = 2};
    path->links[0] = kind / LINKS;
    path->links[1] = kind % LINKS;
    return path;
}

/* Gives the most flows that there were at a time. */
static int play_flood(network_path **paths, int path_count, double *arrivals)
{
    double bandwidth[LINKS] = {100, 200, 300, 400, 500};
    network_model net = {.link_bandwidth = &(link_bandwidths){bandwidth, LINKS}, .precision = PRECISION_S};
    traffic t = traffic_new(&net, (solver_budget){.share_of_flows = 0.15, .share_of_time = 0.5});
    number_list arrived = {0};
    dice d = {3};
    int started = 0;
    for (double now = 0, next_start = 0; isfinite(now); now = fmin(traffic_next_time(&t, now), next_start)) {
        traffic_take_arrivals(&t, now, now + PRECISION_S, &arrived);
        for (int i = 0; i < arrived.count; i++)
            arrivals[arrived.at[i]] = now;
        if (now < next_start)
            continue;
        for (int i = 0; i < STARTS_AT_ONCE; i++, started++)
            traffic_start(&t, started, paths[started % path_count],
                          (message_cost){.latency = 1, .volume = roll(&d, 10, 1000)}, now);
        next_start = started < MESSAGES ? now + START_GAP_S : INFINITY;
    }
    int most_flows = t.flows.count;
    free(arrived.at);
    traffic_free(&t);
    return most_flows;
}

static void sharing_a_flow_changes_no_arrival(void **state)
{
    (void)state;
    static network_path *paths[MESSAGES];
    static double apart[MESSAGES], together[MESSAGES];
    for (int i = 0; i < MESSAGES; i++)
        paths[i] = new_path(i % PATHS);
    int flows_apart = play_flood(paths, MESSAGES, apart), flows_together = play_flood(paths, PATHS, together);
    require(flows_together < flows_apart / 2, "%d flows of %d are left", flows_together, flows_apart);
    for (int i = 0; i < MESSAGES; i++) {
        require(apart[i] > 0 && fabs(together[i] / apart[i] - 1) < CLOSE, "message %d arrives at %g, not %g", i,
                together[i], apart[i]);
        free(paths[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sharing_a_flow_changes_no_arrival)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
