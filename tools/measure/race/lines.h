/* What a race prints: one JSON object a line, so that a job that dies has told all that it knew. */
#ifndef COLLSIM_MEASURE_RACE_LINES_H
#define COLLSIM_MEASURE_RACE_LINES_H

#include "measure/measurement.h"
#include "measure/race/plan.h"

#define RACE_PROGRAM "coll-race"

typedef enum {
    OTHER_LINE,   /* the launcher's or the library's */
    RUNNING_LINE, /* if the job ends here, this candidate is to blame; with no name, none is */
    RESULT_LINE,
    ENDED_LINE /* after all the heat's results */
} line_kind;

typedef struct {
    line_kind kind;
    char heat[HEAT_NAME_LENGTH];
    candidate_name candidate;
    measurement result;
} race_line;

void race_line_print(const race_line *line, FILE *file);

/* The caller clears its result. */
race_line race_line_read(const char *text);

/* Given this in place of a plan, it prints one line for each rank, in order. */
#define HOSTS_OPTION "--hosts"
enum { HOST_NAME_LENGTH = 256 };

typedef struct {
    int rank, ranks;
    char name[HOST_NAME_LENGTH];
} host_line;

void host_line_print(const host_line *line, FILE *file);
bool host_line_read(const char *text, host_line *line);

#endif
