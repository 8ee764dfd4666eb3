/* Takes one point from its candidates to its final rows.
 *
 * SMPI's and libcoll's candidates are two tracks, so that each has an exact best. A track runs in waves, each pruned
 * against the best of the waves before. Then the point settles: the best is checked on real data, and whatever was
 * pruned against a time that no longer stands runs again. No step depends on the order in which jobs end. */
#ifndef COLLSIM_STUDY_POINT_H
#define COLLSIM_STUDY_POINT_H

#include "study/testbed.h"

typedef struct point point;

/* Submits its first jobs to the testbed's pool. The rest follow from their outcomes. */
point *point_start(testbed *bed, int64_t bytes);
void point_free(point *p);

/* From 0 to 1, which it reaches when the rows are final. */
double point_progress(const point *p);

/* The rows, fastest first; or NULL with an error if the point could not be surveyed. */
json_t *point_rows(const point *p, GError **error);

#endif
