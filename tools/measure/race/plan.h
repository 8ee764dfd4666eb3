/* A race's plan: which candidates to time against each other on a real MPI. docs/race.md gives the file's format. */
#ifndef COLLSIM_MEASURE_RACE_PLAN_H
#define COLLSIM_MEASURE_RACE_PLAN_H

#include "measure/plugin.h"
#include "measure/trial.h"

#include <jansson.h>

enum { HEAT_NAME_LENGTH = 24 };

typedef struct {
    char text[MAX_NAME_LENGTH];
} candidate_name;

/* One call, and its candidates. */
typedef struct {
    char name[HEAT_NAME_LENGTH]; /* its results go by it */
    trial *call;                 /* with no algorithm */
    VECTOR(int) members;         /* the job's ranks that take part, in the call's order */
    VECTOR(candidate_name) candidates;
    double seconds; /* after so long it ends as soon as each has been timed a few times */
} heat;

typedef struct {
    json_t *topology;  /* topology/topology.h */
    json_t *placement; /* each rank's host there */
    VECTOR(plugin) plugins;
    VECTOR(heat) heats;
} race_plan;

void heat_add_candidate(heat *h, const char *name); /* unless it has it */
void heat_clear(heat *h);

/* Without its name and its time. */
json_t *heat_to_json(const heat *h);

json_t *race_plan_to_json(const race_plan *plan);

/* The plan borrows from `json`. Clear it even if it is refused. */
bool race_plan_from_json(json_t *json, race_plan *plan, reason *why);
void race_plan_clear(race_plan *plan);

#endif
