/* What the latencies between hosts say. They show a switch even if its uplink never limits anything. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_BY_LATENCY_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_BY_LATENCY_H

#include "measure/network/hierarchy/search.h"

/* Two hosts are pinged only once. */
double latency_between(search *s, int a, int b);

/* Finds the usual and the longest latency, and how well a latency repeats. */
void calibrate_latency(search *s);

/* Splits one group off a switch, if latency shows one. Its rate is left unlimited. */
void split_by_latency(search *s, int node);

/* Gives each link of the finished tree its latency. */
void assign_latencies(search *s);

#endif
