#include "slurm/outlook.h"

#include <glib.h>

/* Slurm's reasons that come from the request alone, so that no other job's end changes them. Limits for each user,
 * account or group are not among them, nor are nodes and partitions that are down. */
static const char *const impossible[] = {"DependencyNeverSatisfied",
                                         "BadConstraints",
                                         "PartitionConfig",
                                         "PartitionNodeLimit",
                                         "PartitionTimeLimit",
                                         "MaxMemPerLimit",
                                         "InvalidAccount",
                                         "InvalidQOS",
                                         "AccountNotAllowed",
                                         "QOSNotAllowed",
                                         "ReservationDeleted",
                                         "QOSMin*",
                                         "QOSMax*PerJob*",
                                         "QOSMax*PerNode",
                                         "AssocMax*PerJob*",
                                         "AssocMax*PerNode",
                                         "Job's account not permitted*",
                                         "Job's QOS not permitted*",
                                         NULL};

static const char *const launch_failed[] = {"*fail*requeued?held", "JobHoldMaxRequeue", NULL};

static bool matches(const char *const *patterns, const char *reason)
{
    while (*patterns && !g_pattern_match_simple(*patterns, reason))
        patterns++;
    return *patterns;
}

job_outlook outlook_of(const char *state, const char *reason, bool has_no_priority)
{
    static const char *const not_started[] = {"PENDING", "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT", NULL};
    if (g_str_equal(state, "RUNNING"))
        return JOB_RUNNING;
    if (!g_strv_contains(not_started, state))
        return JOB_WAITING;
    if (matches(impossible, reason) || g_str_equal(state, "RESV_DEL_HOLD"))
        return JOB_IMPOSSIBLE;
    if (matches(launch_failed, reason))
        return JOB_LAUNCH_FAILED;
    return has_no_priority ? JOB_HELD : JOB_WAITING;
}
