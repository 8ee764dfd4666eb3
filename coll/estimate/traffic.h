/* The messages that are on their way, and when each will arrive.
 *
 * Their rates are solved for at each instant at which one starts or ends, as in SimGrid, while that is affordable. But
 * when thousands share the same links, each change moves them all. A solution then waits until some share of the flows
 * has changed, or a changed flow has waited for some share of its own time. It counts from the middle of that wait. */
#ifndef COLL_ESTIMATE_TRAFFIC_H
#define COLL_ESTIMATE_TRAFFIC_H

#include "estimate/fair_rates.h"

/* Work is counted as in fair_rates. */
typedef struct {
    int64_t free_work, work_a_flow; /* solutions wait only while they have cost more than this */
    double share_of_flows, share_of_time;
} solver_budget;

typedef struct {
    int message;
    double started;
    double left, rate, since; /* so much was left at `since` */
} flow_progress;

typedef struct {
    fair_rates rates;
    solver_budget budget;
    VECTOR(flow_progress) flows; /* by their numbers in `rates` */
    agenda ends;                 /* flows */
    int64_t started;
    double last_change;
    double full_work;                  /* of solving for all flows at each instant with a change, as SimGrid would */
    int changes;                       /* since the last solution */
    double first_change, solution_due; /* INFINITY while nothing has changed */
} traffic;

traffic traffic_new(const network_model *net, solver_budget budget);
void traffic_free(traffic *t);

void traffic_start(traffic *t, int message, const network_path *path, message_cost cost, double now);

/* Ends the instant. Gives the time of the next arrival or solution, or INFINITY. */
double traffic_next_time(traffic *t, double now);

/* Sets the list to the messages that arrive before `limit`, which is hardly later than `now`. */
void traffic_take_arrivals(traffic *t, double now, double limit, number_list *messages);

#endif
