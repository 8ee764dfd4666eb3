/* Draws a pattern: for each phase, one group of the machine and the messages among its members. */
#ifndef COLLSIM_REPORT_PHASES_H
#define COLLSIM_REPORT_PHASES_H

#include "report/page.h"
#include "report/pattern.h"

#define PHASES_LEGEND                                                                                            \
    "Each picture is one group of the machine during some steps of the call. Dots are its members, a line is "   \
    "messages both ways and an arrow one way. A group of over 12 is a square, with senders from top to bottom, " \
    "receivers from left to right, and a mark for messages. Pipelined data are drawn in one piece."

void page_phases(page *p, const call_pattern *pattern, const level_map *map);

#endif
