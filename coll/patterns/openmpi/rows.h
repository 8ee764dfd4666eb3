/* Algorithms that send what those of Open MPI's `tuned` component send, in the same order. They know nothing of the
 * machine, and are here so that an export can time what Open MPI would run. */
#ifndef COLL_PATTERNS_OPENMPI_ROWS_H
#define COLL_PATTERNS_OPENMPI_ROWS_H

#include "schedule/choice.h"

enum { OPENMPI_MOST_FAN = 32, OPENMPI_LARGEST_SEGMENT = 1 << 30 };

void run_openmpi_rabenseifner(schedule *s, const choice *chosen);
void run_openmpi_rooted(schedule *s, const choice *chosen);
void run_openmpi_prefix_chain(schedule *s, const choice *chosen);
void run_openmpi_prefix_doubling(schedule *s, const choice *chosen);

bool openmpi_is_shape(const char *text, reason *why);
bool openmpi_rooted_serves(const choice *chosen, call_shape call, reason *why);

/* clang-format off */
#define OPENMPI_ROOTED_ROW                                                                                    \
    {"openmpi_rooted", "Open MPI's trees, and its reduce by halving", .on_request = true,                     \
     .parameters = {{"shape", "knomial", "chains, binary, binomial, knomial, in_order or halving",            \
                     .check = openmpi_is_shape},                                                              \
                    {"fan", "2", "how many chains, or the k-nomial tree's radix", .least = 1,                 \
                     .most = OPENMPI_MOST_FAN},                                                               \
                    {"segment", "0", "the bytes in a message; 0 for all", .most = OPENMPI_LARGEST_SEGMENT}},  \
     .serves = openmpi_rooted_serves, .schedule = run_openmpi_rooted}

#define OPENMPI_PREFIX_ROWS                                                                                   \
    {"openmpi_chain", "Open MPI's chain of whole messages", .on_request = true,                               \
     .schedule = run_openmpi_prefix_chain},                                                                   \
    {"openmpi_doubling", "Open MPI's recursive doubling", .on_request = true,                                 \
     .schedule = run_openmpi_prefix_doubling}
/* clang-format on */

#endif
