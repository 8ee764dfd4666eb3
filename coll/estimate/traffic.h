/* The messages that are on their way, and when each will arrive.
 *
 * Their rates are solved for at each instant at which one starts or ends, as in SimGrid, while that is affordable. But
 * when thousands share the same links, each change moves them all. A solution then waits until some share of the flows
 * has changed, or a changed flow has waited for some share of its own time. It counts from the middle of that wait.
 * Messages that take the same path then also share one flow. */
#ifndef COLL_ESTIMATE_TRAFFIC_H
#define COLL_ESTIMATE_TRAFFIC_H

#include "base/map.h"
#include "estimate/fair_rates.h"

/* Work is counted as in fair_rates. */
typedef struct {
    int64_t free_work, work_a_flow; /* solutions wait only while they have cost more than this */
    double share_of_flows, share_of_time;
} solver_budget;

typedef struct {
    double started, volume;
    int next_unrated; /* of its flow */
} message_progress;

/* Its messages all go at one rate, so the distances between them stay. A mark says how far one has to go, from an
 * origin that means nothing. */
typedef struct {
    const network_path *path; /* NULL unless more messages may join it */
    int first;                /* the message that will arrive first, if any has a rate */
    int first_unrated;        /* of those that have started since the last solution */
    double first_mark;
    double left, rate, since; /* so much of the first was left at `since` */
    heap later;               /* the other messages, by mark */
} flow_progress;

typedef struct {
    fair_rates rates;
    solver_budget budget;
    VECTOR(flow_progress) flows; /* by their numbers in `rates` */
    VECTOR(message_progress) messages;
    number_map flow_of_path; /* by its address: the flow that last took it */
    agenda ends;             /* flows */
    number_list ending;      /* those of this instant */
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
