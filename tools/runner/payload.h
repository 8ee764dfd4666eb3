/* Memory for what a collective carries. Simulated time does not depend on the payload, and copying it is most of what
 * a stock simulation spends its wall time on. */
#ifndef COLLSIM_RUNNER_PAYLOAD_H
#define COLLSIM_RUNNER_PAYLOAD_H

#include <stdbool.h>
#include <stddef.h>

/* Call once. Without `real_data`, all payload from here on shares one address range, and copies from or to it do
 * nothing. Other memory, and so control data, is copied as ever. */
void payload_start(bool real_data, int ranks);

void *payload_allocate(size_t bytes);
void payload_release(void *memory);

#endif
