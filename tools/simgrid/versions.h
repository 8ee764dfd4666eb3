/* All that differs between the versions of SimGrid that collsim is tested with, 3.32 and 4.0. For a version between or
 * beyond them these are guesses, which simgrid/self_check.h puts to the test. */
#ifndef COLLSIM_SIMGRID_VERSIONS_H
#define COLLSIM_SIMGRID_VERSIONS_H

#include <xbt/base.h>

#include <simgrid/version.h> /* needs the above */

enum {
    IS_AFTER_3_32 = SIMGRID_VERSION_MAJOR > 3 || SIMGRID_VERSION_MINOR > 32,

    /* smpi/lat-factor is another name of network/latency-factor, which wins if a file gives both; likewise for
     * bandwidth. In 3.32 the models SMPI and IB read only the first, and the other models only the second. */
    FACTORS_HAVE_ONE_KEY = IS_AFTER_3_32,

    /* An overhead is zero up to the start of its first piece. In 3.32 that piece also serves the sizes below it. */
    OVERHEADS_START_AT_FIRST_PIECE = IS_AFTER_3_32,
};

#endif
