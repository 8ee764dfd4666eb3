/* What a job's log tells of where a benchmark's ranks ran. */
#ifndef COLLSIM_FIT_READ_PLACE_HINTS_H
#define COLLSIM_FIT_READ_PLACE_HINTS_H

#include "fit/read/measurements.h"

typedef struct {
    pair_place of_job;        /* holds for every run that follows */
    pair_place of_command;    /* from the launcher's options, for the next run */
    pair_place of_label;      /* from words such as "intra-node", for the next run */
    GHashTable *host_of_rank; /* from the launcher's own report, for the next run */
} place_hints;

place_hints place_hints_new(void);
void place_hints_clear(place_hints *hints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(place_hints, place_hints_clear)

void place_hints_read(place_hints *hints, const char *line);

/* Where rank 0 and its partner were. */
pair_place place_hints_judge(const place_hints *hints, int partner);

/* Forgets all that was only for the run just seen. */
void place_hints_end_run(place_hints *hints);

#endif
