/* With smpi/simulate-computation, SMPI charges a rank the CPU time between each two of its MPI calls. It reads that
 * clock by system calls, and counts their own time too: up to a microsecond for each MPI call. The default model also
 * times each stretch from the inside, by a clock that costs next to nothing, and charges the lesser of the two. That
 * clock runs on while the simulation waits for a core, and SMPI's does not. */
#include "simgrid/hook.h"
#include "simgrid/model.h"

#include <math.h>
#include <time.h>
#include <xbt/xbt_os_time.h>

/* The latest stretch. Ranks take turns, and change only inside MPI calls. */
static struct {
    const_xbt_os_timer_t timer;
    double start, end;
} latest;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void xbt_os_threadtimer_start(xbt_os_timer_t timer)
{
    FIND_ORIGINAL(xbt_os_threadtimer_start, "xbt_os_threadtimer_start");
    original(timer);
    latest.timer = model_costs()->model == MODEL_STOCK ? NULL : timer;
    latest.end = INFINITY;
    latest.start = now();
}

void xbt_os_threadtimer_stop(xbt_os_timer_t timer)
{
    if (timer == latest.timer)
        latest.end = now();
    FIND_ORIGINAL(xbt_os_threadtimer_stop, "xbt_os_threadtimer_stop");
    original(timer);
}

double xbt_os_timer_elapsed(const_xbt_os_timer_t timer)
{
    FIND_ORIGINAL(xbt_os_timer_elapsed, "xbt_os_timer_elapsed");
    return timer == latest.timer ? fmin(original(timer), latest.end - latest.start) : original(timer);
}
