/* Takes one point from its candidates to its final rows.
 *
 * The MPI library's candidates and libcoll's are two tracks, so that each has an exact best. A track runs in waves,
 * each pruned against the best of the waves before. Then it settles: its best is checked on real data, and whatever was
 * pruned against a time that no longer stands runs again. No step depends on the order in which trials end. */
#ifndef COLLSIM_STUDY_POINT_H
#define COLLSIM_STUDY_POINT_H

#include "study/testbed.h"

typedef struct point point;

/* Submits its first trials to the testbed's back end. The rest follow from their measurements. */
point *point_start(testbed *bed, int64_t bytes);
void point_free(point *p);

/* From 0 to 1, which it reaches when the rows are final. */
double point_progress(const point *p);

/* The rows, fastest first; or NULL with an error if the cost model failed. */
result_list *point_rows(const point *p, GError **error);

#endif
