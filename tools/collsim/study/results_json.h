/* Results as users and study directories have them: a JSON array with an object for each row. */
#ifndef COLLSIM_STUDY_RESULTS_JSON_H
#define COLLSIM_STUDY_RESULTS_JSON_H

#include "study/results.h"

#include <jansson.h>

json_t *results_to_json(const result_list *rows);

/* Reads all but a run's detail. NULL if a row lacks its point, its algorithm or its status. */
result_list *results_from_json(const json_t *array);

#endif
