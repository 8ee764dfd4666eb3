/* The wiring that ibnetdiscover found. */
#ifndef COLLSIM_PLATFORM_IMPORT_IB_WIRING_H
#define COLLSIM_PLATFORM_IMPORT_IB_WIRING_H

#include "platform/import/ib_subnet.h"
#include "platform/import/wiring.h"

/* `rate` is for links whose rate the files do not give. If `wanted` is not NULL, the hosts are its hosts. */
wiring *ib_wiring(const ib_subnet *subnet, const wiring *wanted, double rate, GPtrArray *remarks, GError **error);

#endif
