#include "simgrid/played_ring.h"

#include "simgrid/fork_server.h"
#include "simgrid/processes.h"
#include "simgrid/recorder.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/semaphore.h>

typedef struct {
    int rank; /* in the world */
    int value, *all;
    double entry, *exit; /* by the clock */
} member;

/* The call under way. */
static struct {
    recording recording;
    member *members; /* by rank in its communicator */
    int entered;
    sg_sem_t is_played;
} call;

static void begin_call(int size)
{
    const layout *where = fork_server_plan()->layout;
    call.recording = (recording){where, .of_rank = NEW_ARRAY(span, where->ranks)};
    call.members = NEW_ARRAY(member, size);
    call.is_played = call.is_played ? call.is_played : sg_sem_init(0);
}

static void set_exits(const network_model *net, int size)
{
    int ranks = call.recording.layout->ranks;
    g_autofree double *arrivals = g_new0(double, ranks), *finish = g_new0(double, ranks);
    double start = INFINITY;
    for (const member *each = call.members; each < call.members + size; each++)
        start = fmin(start, each->entry);
    for (const member *each = call.members; each < call.members + size; each++)
        arrivals[each->rank] = each->entry - start;
    if (!recording_match(&call.recording, fork_server_plan()->costs->eager_below))
        abort();
    recording_play(&call.recording, net, &(play_options){start, arrivals, INFINITY, TRIAL_SOLVER_BUDGET, finish});
    for (const member *each = call.members; each < call.members + size; each++)
        *each->exit = start + finish[each->rank];
}

static void end_call(int size)
{
    for (const member *each = call.members; each < call.members + size; each++)
        for (int other = 0; other < size; other++)
            each->all[other] = call.members[other].value;
    recording_clear(&call.recording);
    free(call.members);
    call.entered = 0;
    for (int waiting = 1; waiting < size; waiting++)
        sg_sem_release(call.is_played);
}

void played_ring_gather(allgather_function *ring, const network_model *net, const int *mine, int *all, MPI_Comm comm)
{
    int size = communicator_size(comm), rank = process_running()->rank;
    if (call.entered == 0)
        begin_call(size);
    recorder r = {&call.recording, rank, .most_messages = INT64_MAX, .cannot_follow = abort};
    recorder_begin(&r);
    ring(mine, 1, MPI_INT, all, 1, MPI_INT, comm);
    recorder_end(&r);

    double exit = 0;
    call.members[communicator_rank(comm)] = (member){rank, *mine, all, simgrid_get_clock(), &exit};
    if (++call.entered < size) {
        sg_sem_acquire(call.is_played);
    } else {
        set_exits(net, size);
        end_call(size);
    }
    sg_actor_sleep_until(exit);
}
