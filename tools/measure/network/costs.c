#include "measure/network/costs.h"

#include "measure/network/hierarchy/basics.h"
#include "measure/network/waiting.h"

#include <math.h>

enum { SHORTEST = 8, LONGEST_IN_A_STREAM = 4 << 10, SHORTEST_OPERAND = 4 << 10, MOST_SIZES = 32 };

/* A sweep is made several times, and each size keeps its best, so that one spell of noise spoils none. */
enum { SWEEPS = SIMULATED ? 1 : 4 };
static const double MOST_SECONDS_FOR_A_SIZE = 5e-3;
static const double SURELY_NOISE = 1.3;
static const double PING_PONG_SHARE = 0.6, STREAM_SHARE = 0.15; /* of a pair's time */

typedef struct {
    task_kind kind;
    int from, to;
    int64_t shortest, longest;
    int step; /* from one size to the next */
} sweep_plan;

typedef struct {
    int count;
    int64_t bytes[MOST_SIZES];
    double seconds[MOST_SIZES];
} curve;

/* The first sweep stops where the next size would not fit in its share of the time, which settles the sizes. */
static curve sweep(crew *c, sweep_plan plan, double seconds)
{
    enum { TIMES_IN_A_TASK = 4, LEAST_SIZES = 2 }; /* two round trips */
    curve best = {0};
    double end = MPI_Wtime() + seconds, each = fmin(MOST_SECONDS_FOR_A_SIZE, seconds / SWEEPS / MOST_SIZES / 2);
    for (int64_t bytes = plan.shortest; bytes <= plan.longest; bytes *= plan.step) {
        double time = crew_ask(c, plan.kind, plan.from, plan.to, bytes, each);
        if (time * plan.step * TIMES_IN_A_TASK > seconds / SWEEPS) /* unless that was noise */
            time = fmin(time, crew_ask(c, plan.kind, plan.from, plan.to, bytes, each));
        best.bytes[best.count] = bytes;
        best.seconds[best.count++] = time;
        if (best.count >= LEAST_SIZES && time * plan.step * TIMES_IN_A_TASK > seconds / SWEEPS)
            break;
    }
    for (int again = 1; again < SWEEPS; again++)
        for (int i = 0; i < best.count && MPI_Wtime() < end; i++)
            best.seconds[i] = fmin(best.seconds[i], crew_ask(c, plan.kind, plan.from, plan.to, best.bytes[i], each));
    /* A size that took far longer than a greater one met noise in every sweep. */
    for (int i = best.count - 2; i >= 0 && !SIMULATED; i--)
        if (best.seconds[i] > SURELY_NOISE * best.seconds[i + 1])
            best.seconds[i] = best.seconds[i + 1];
    return best;
}

static json_t *curve_json(const curve *points)
{
    json_t *list = json_array();
    for (int i = 0; i < points->count; i++)
        json_array_append_new(
            list, json_pack("{sI sf}", "bytes", (json_int_t)points->bytes[i], "seconds", points->seconds[i]));
    return list;
}

/* A send that seems to wait gets a second chance, since a busy machine can make any send seem to. */
static bool waits(crew *c, int from, int to, int64_t bytes, double one_way)
{
    static const double TRIPS = 3, SCHEDULER_DELAY_S = 2e-3, SECOND_CHANCE = 4;
    const double patience = TRIPS * one_way + (SIMULATED ? 0 : SCHEDULER_DELAY_S);
    return !crew_ask(c, TASK_LONE_SEND, from, to, bytes, patience) &&
           (SIMULATED || !crew_ask(c, TASK_LONE_SEND, from, to, bytes, SECOND_CHANCE * patience));
}

/* The least size at which a send waits for its receive, or 0 if none was seen to. */
static int64_t find_synchronous_size(crew *c, int from, int to, const curve *ping_pong, double end)
{
    int i = 0;
    while (i < ping_pong->count && !waits(c, from, to, ping_pong->bytes[i], ping_pong->seconds[i]))
        if (++i == ping_pong->count || MPI_Wtime() > end)
            return 0;
    int64_t ends = i ? ping_pong->bytes[i - 1] : 0, waiting = ping_pong->bytes[i];
    while (waiting - ends > 1 && MPI_Wtime() < end) {
        int64_t middle = (ends + waiting) / 2;
        if (waits(c, from, to, middle, ping_pong->seconds[i]))
            waiting = middle;
        else
            ends = middle;
    }
    return waiting;
}

json_t *measure_pair(crew *c, output *out, int from, int to, double seconds)
{
    double end = MPI_Wtime() + seconds;
    curve ping_pong =
        sweep(c, (sweep_plan){TASK_PING_PONG, from, to, SHORTEST, LONGEST_MESSAGE, 2}, PING_PONG_SHARE * seconds);
    output_stay_alive(out);
    curve stream =
        sweep(c, (sweep_plan){TASK_STREAM, from, to, SHORTEST, LONGEST_IN_A_STREAM, 8}, STREAM_SHARE * seconds);
    curve post = sweep(c, (sweep_plan){TASK_POST, from, to, SHORTEST, SHORTEST, 2}, STREAM_SHARE * seconds);
    int64_t synchronous = find_synchronous_size(c, from, to, &ping_pong, end);
    return json_pack("{s[ii] so si so sf sI}", "ranks", from, to, "ping_pong", curve_json(&ping_pong), "window",
                     STREAM_WINDOW, "stream", curve_json(&stream), "send_seconds", post.seconds[0], "synchronous_from",
                     (json_int_t)synchronous);
}

json_t *measure_arithmetic(crew *c, double seconds)
{
    curve sums = sweep(c, (sweep_plan){TASK_REDUCE, 0, 0, SHORTEST_OPERAND, LONGEST_MESSAGE, 4}, seconds);
    return curve_json(&sums);
}

json_t *measure_memory(crew *c, const job_host *host, double seconds)
{
    enum { BYTES = 4 * LONGEST_MESSAGE }; /* long enough to dwarf the skew of the start */
    AUTO_FREE rank_flow *ring = allocate_zeroed(host->count, sizeof *ring);
    for (int i = 0; i < host->count; i++)
        ring[i] = (rank_flow){host->ranks[i], host->ranks[(i + 1) % host->count], BYTES};
    double best = INFINITY, end = MPI_Wtime() + seconds;
    for (int again = 0; again == 0 || (again < SWEEPS && MPI_Wtime() < end); again++) {
        crew_run_flows(c, ring, host->count, again ? best : 0);
        double slowest = 0;
        for (int i = 0; i < host->count; i++)
            slowest = fmax(slowest, ring[i].seconds);
        best = fmin(best, slowest);
    }
    return json_pack("{si si sf}", "ranks", host->count, "bytes", LONGEST_MESSAGE, "bandwidth",
                     (double)host->count * BYTES / best);
}
