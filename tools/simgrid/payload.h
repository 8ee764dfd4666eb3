/* Memory for what a collective carries. Simulated time does not depend on the payload, and copying it is most of what
 * a stock simulation spends its wall time on. */
#ifndef COLLSIM_SIMGRID_PAYLOAD_H
#define COLLSIM_SIMGRID_PAYLOAD_H

#include <stdbool.h>
#include <stddef.h>

/* Without `real_data`, payload that is allocated from here on shares one address range, and copies from or to that do
 * nothing. Other memory, and so control data, is copied as ever. */
void payload_choose(bool real_data, int ranks);

/* After payload_choose without real data: allocations get addresses of their own, and touching them is a fault. */
void payload_keep_apart(void);

void *payload_allocate(size_t bytes);
void payload_release(void *memory);

#endif
