/* What trees that are fitted to time assume of one message. */
#ifndef COLL_PATTERNS_TREES_TIMING_H
#define COLL_PATTERNS_TREES_TIMING_H

#include "patterns/trees/family.h"

/* From the start of sending to the end of receiving. */
double message_time(const layout *where, int from, int to, double bytes);

/* `gap` percent of the time for which one block keeps the root busy. */
double message_gap(const tree_request *request);

#endif
