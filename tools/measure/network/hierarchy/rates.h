/* The rates of the links: rough ones to search with, and careful ones to report. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_RATES_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_RATES_H

#include "measure/network/hierarchy/search.h"

/* Chooses how long an experiment lasts on this network, at most `longest`, and gives each host a first rate. */
void calibrate_rates(search *s, double longest);

/* Gives a first rate to each link that latency showed. */
void rate_new_uplinks(search *s);

/* Times each link of the finished tree in one direction, and makes equal what differs only by noise. */
void assign_rates(search *s);

#endif
