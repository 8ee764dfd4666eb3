/* Reasons that the Slurm of teshsuite/slurm cannot give, since it keeps no accounts. */
#include "../testing.h"
#include "slurm/outlook.h"

static void only_the_request_makes_a_job_impossible(void **state)
{
    (void)state;
    static const char *const impossible[] = {
        "QOSMaxWallDurationPerJobLimit", "AssocMaxMemPerJob", "QOSMinGRES", "QOSMaxCpuPerNode", "InvalidAccount", NULL};
    static const char *const passing[] = {"QOSMaxJobsPerUserLimit",
                                          "AssocMaxJobsLimit",
                                          "QOSGrpCpuLimit",
                                          "Dependency",
                                          "ReqNodeNotAvail, Reserved for maintenance",
                                          "BeginTime",
                                          NULL};
    for (const char *const *reason = impossible; *reason; reason++)
        require(outlook_of("PENDING", *reason, false) == JOB_IMPOSSIBLE, "%s is awaited", *reason);
    for (const char *const *reason = passing; *reason; reason++)
        require(outlook_of("PENDING", *reason, false) == JOB_WAITING, "%s is given up", *reason);
}

static void only_a_failed_launch_is_tried_again(void **state)
{
    (void)state;
    assert_int_equal(outlook_of("PENDING", "user env retrieval failed requeued held", true), JOB_LAUNCH_FAILED);
    assert_int_equal(outlook_of("PENDING", "JobHoldMaxRequeue", true), JOB_LAUNCH_FAILED);
    assert_int_equal(outlook_of("PENDING", "JobHeldAdmin", true), JOB_HELD);
    assert_int_equal(outlook_of("REQUEUE_HOLD", "job requeued in held state", true), JOB_HELD);
    assert_int_equal(outlook_of("SUSPENDED", "None", true), JOB_WAITING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_request_makes_a_job_impossible),
                                       cmocka_unit_test(only_a_failed_launch_is_tried_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
