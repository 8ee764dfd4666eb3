/* The part of a proof that looks at one rank alone. */
#ifndef COLL_SCHEDULE_AUDIT_H
#define COLL_SCHEDULE_AUDIT_H

#include "schedule/schedule.h"

/* Whether the rank's steps stay inside their buffers, and wait for all that they must. */
bool audit_steps(const schedule *s, int rank, reason *why);

#endif
