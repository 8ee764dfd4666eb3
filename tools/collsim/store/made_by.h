/* The "made_by" of study.json: the programs that made a study. */
#ifndef COLLSIM_STORE_MADE_BY_H
#define COLLSIM_STORE_MADE_BY_H

#include <jansson.h>

json_t *made_by_present(void);

/* NULL if those programs are the present ones. Otherwise, what sets them apart, as in "SimGrid 3.32.0". */
char *made_by_difference(const json_t *made_by);

#endif
