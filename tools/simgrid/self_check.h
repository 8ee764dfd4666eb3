/* Makes sure that this SimGrid behaves as collsim assumes, by a few milliseconds of simulation with known answers. */
#ifndef COLLSIM_SIMGRID_SELF_CHECK_H
#define COLLSIM_SIMGRID_SELF_CHECK_H

/* NULL if the hooks take hold and simgrid/versions.h is true. Otherwise a message for the user, to free with g_free.
 * Only the first call simulates. */
char *simgrid_self_check(void);

#endif
