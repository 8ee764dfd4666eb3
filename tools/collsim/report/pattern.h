/* Who sends to whom in one call, reduced to a few phases that are as easy to draw for any number of ranks. */
#ifndef COLLSIM_REPORT_PATTERN_H
#define COLLSIM_REPORT_PATTERN_H

#include "report/trace.h"
#include "words/level_map.h"

enum { MOST_PHASES = 12, MOST_MEMBERS_DRAWN = 32 };

/* The messages of some steps that stay inside the groups of one level, and go between their members. */
typedef struct {
    int level;
    int first_step, last_step; /* from 0; a message's step is one more than that of the last that it waits for */
    int groups;                /* that have such messages */
    int64_t messages, least_bytes, most_bytes;

    /* Of the group with the most. Above MOST_MEMBERS_DRAWN, neighbouring members share a place. */
    int members, places;
    bool sends[MOST_MEMBERS_DRAWN][MOST_MEMBERS_DRAWN];
} phase;

typedef struct {
    int count;
    phase phases[MOST_PHASES]; /* by their first steps */
} call_pattern;

/* From the schedule, without pipelining. NULL if it has too many messages. */
call_pattern *pattern_of_schedule(const choice *chosen, const level_map *map, call_shape call);
call_pattern *pattern_of_trace(const trace *from, const level_map *map);

#endif
