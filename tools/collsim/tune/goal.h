/* The calls that a tuning is for: those of a list of collectives and sizes, or those that a program spent its time in.
 */
#ifndef COLLSIM_TUNE_GOAL_H
#define COLLSIM_TUNE_GOAL_H

#include "rules/profile_file.h"
#include "tune/request.h"

typedef struct {
    int64_t bytes;
    double weight; /* its share of the effort */
} wanted_size;

typedef struct {
    const collective *collective;
    VECTOR(wanted_size) sizes; /* rising */
} wanted_calls;

typedef struct {
    VECTOR(wanted_calls) calls;
    bool has_profile;
    program_profile profile;
    bool has_default_sizes;
} goal;

bool goal_read(const tune_request *request, goal *g, GError **error);
void goal_clear(goal *g);

/* Of the default sizes, keeps those whose buffers a job of so many ranks can well afford. */
void goal_limit(goal *g, int ranks);

/* Whether the program spent enough time in a row's calls to tune them. */
bool goal_minds(const goal *g, const profile_row *row);

#endif
