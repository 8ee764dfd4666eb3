/* What each rank sent and received in a detailed run of libcoll's. */
#ifndef COLLSIM_STUDY_RUN_TRAFFIC_H
#define COLLSIM_STUDY_RUN_TRAFFIC_H

#include "measure/measurement.h"

typedef struct {
    int64_t sends, bytes_sent, receives, bytes_received;
} rank_traffic;

/* By rank. Free it with g_free. */
rank_traffic *traffic_by_rank(const run_detail *detail);

const char *step_kind_name(step_kind kind);

#endif
