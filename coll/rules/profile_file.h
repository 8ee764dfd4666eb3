/* A program's profile, as COLL_PROFILE leaves it. docs/dropin.md gives the format. */
#ifndef COLL_RULES_PROFILE_FILE_H
#define COLL_RULES_PROFILE_FILE_H

#include "base/memory.h"
#include "base/reason.h"
#include "schedule/collective.h"

enum { PROFILE_VERSION = 1 };

/* The calls of one collective on communicators of one shape, whose sizes lie between the same powers of two. */
typedef struct {
    const collective *collective;
    int ranks, hosts;
    int64_t bytes;  /* the mean block */
    double calls;   /* on all such communicators together */
    double served;  /* those of them that libcoll ran */
    double seconds; /* in them, as a mean over all the job's ranks; waiting for late ranks is included */
} profile_row;

typedef struct {
    int ranks, hosts;
    double seconds;           /* from MPI_Init to MPI_Finalize, on the slowest rank */
    VECTOR(profile_row) rows; /* the costliest first */
    double *arrivals;         /* by rank: its mean delay at a call after the earliest rank. NULL if it is unknown. */
} program_profile;

/* After a failure there is nothing to clear. */
bool profile_read(const char *path, program_profile *profile, reason *why);
/* It replaces only an earlier profile. */
bool profile_write(const char *path, const program_profile *profile, reason *why);
void profile_sort(program_profile *profile);
void profile_clear(program_profile *profile);

#endif
