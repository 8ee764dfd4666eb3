#include "measure/network/crew.h"

#include "measure/network/hierarchy/basics.h"
#include "measure/network/waiting.h"

#include <math.h>
#include <string.h>

static const double CLOCK_DRIFT = 1e-4; /* the most that two hosts' clocks run apart, in seconds a second */
static const double LEAST_NOTICE = 20e-6, LONG_NOTICE = 20e-3, NOTICE_DECAY = 0.95;
static const double HARMLESS_LATENESS = SIMULATED ? 1e-4 : 0.1; /* of an experiment's length */
enum { MOST_STARTS = SIMULATED ? 4 : 2 };

/* On a slow network, ranks can sleep between looks at their flows and still time them well. */
static const double NAPS_IN_AN_EXPERIMENT = 100, BYTES_IN_A_NAP = 32 << 10, SHORTEST_USEFUL_NAP = 100e-6;

/* What one rank is told, and sends back with its answers. Times are on rank 0's clock. */
typedef struct {
    double sent, start;
    double nap;
    bool more_follows; /* at once, so it should stay awake */
    double lateness;
    int count; /* 0 dismisses it */
    task tasks[];
} order;

struct crew {
    int ranks;
    buffers memory;
    double notice; /* from sending the orders to their start */
    int *incoming; /* flows of each rank */
};

static int order_size(int tasks) { return (int)(sizeof(order) + tasks * sizeof(task)); }

static void carry_out(order *o, buffers *memory, double clock_offset)
{
    buffers_make(memory);
    if (o->tasks[0].kind == TASK_FLOW)
        o->lateness = flows_run(o->tasks, o->count, memory, o->start + clock_offset, o->nap);
    else
        task_run(&o->tasks[0], memory);
}

/* An order's arrival less its sending is the offset of the clocks plus a delay, so the least seen is the best guess. */
void crew_serve(void)
{
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int longest = order_size(2 * (ranks < MOST_HOSTS ? ranks : MOST_HOSTS)); /* a flow to and from every host */
    AUTO_FREE order *o = allocate_zeroed(longest, 1);
    buffers memory = {0};
    double offset = INFINITY, last_arrival = 0;
    for (;;) {
        receive_napping(o, longest, 0, TAG_ORDERS, o->more_follows ? o->nap : GROWING_NAPS);
        if (o->count == 0)
            break;
        double now = MPI_Wtime();
        offset = SIMULATED ? 0 : fmin(now - o->sent, offset + CLOCK_DRIFT * (now - last_arrival));
        last_arrival = now;
        carry_out(o, &memory, offset);
        MPI_Send(o, order_size(o->count), MPI_BYTE, 0, TAG_ANSWERS, MPI_COMM_WORLD);
    }
    buffers_free(&memory);
}

crew *crew_new(void)
{
    crew *c = allocate_zeroed(1, sizeof *c);
    MPI_Comm_size(MPI_COMM_WORLD, &c->ranks);
    c->notice = LEAST_NOTICE;
    c->incoming = allocate_zeroed(c->ranks, sizeof *c->incoming);
    return c;
}

void crew_free(crew *c)
{
    const order dismissal = {0};
    for (int rank = 1; rank < c->ranks; rank++)
        MPI_Send(&dismissal, order_size(0), MPI_BYTE, rank, TAG_ORDERS, MPI_COMM_WORLD);
    buffers_free(&c->memory);
    free(c->incoming);
    free(c);
}

static int by_rank(const void *a, const void *b)
{
    const task *first = *(task *const *)a, *second = *(task *const *)b;
    return first->rank != second->rank ? first->rank - second->rank : (first > second) - (first < second);
}

/* One order for each rank that has tasks. `sorted` leads to the tasks, rank by rank. Gives the number of orders. */
static int write_orders(task *const *sorted, int count, order **orders)
{
    int written = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end]->rank == sorted[first]->rank)
            end++;
        order *o = orders[written++] = allocate_zeroed(order_size(end - first), 1);
        for (int i = first; i < end; i++)
            o->tasks[o->count++] = *sorted[i];
    }
    return written;
}

/* Has the tasks done, and fills in their answers. Gives the lateness of the latest rank. */
static double dispatch(crew *c, task *tasks, int count, double nap, bool more_follows)
{
    AUTO_FREE task **sorted = allocate_zeroed(count, sizeof *sorted);
    for (int i = 0; i < count; i++)
        sorted[i] = &tasks[i];
    qsort(sorted, count, sizeof *sorted, by_rank);
    AUTO_FREE order **orders = allocate_zeroed(count, sizeof *orders);
    AUTO_FREE MPI_Request *requests = allocate_zeroed(count, sizeof(MPI_Request));
    int ranks = write_orders(sorted, count, orders), own = sorted[0]->rank == 0; /* ours is the first */

    double start = MPI_Wtime() + (more_follows ? 0 : c->notice);
    for (int i = 0; i < ranks; i++) {
        orders[i]->start = start;
        orders[i]->nap = nap;
        orders[i]->more_follows = more_follows;
        orders[i]->sent = MPI_Wtime();
        if (i >= own)
            MPI_Isend(orders[i], order_size(orders[i]->count), MPI_BYTE, orders[i]->tasks[0].rank, TAG_ORDERS,
                      MPI_COMM_WORLD, &requests[i]);
    }
    wait_for_all(ranks - own, requests + own, nap);
    if (own)
        carry_out(orders[0], &c->memory, 0);
    for (int i = own; i < ranks; i++)
        MPI_Irecv(orders[i], order_size(orders[i]->count), MPI_BYTE, orders[i]->tasks[0].rank, TAG_ANSWERS,
                  MPI_COMM_WORLD, &requests[i]);
    wait_for_all(ranks - own, requests + own, own ? nap : GROWING_NAPS);

    double lateness = 0;
    for (int i = 0, next = 0; i < ranks; i++) {
        lateness = fmax(lateness, orders[i]->lateness);
        for (int each = 0; each < orders[i]->count; each++)
            sorted[next++]->answer = orders[i]->tasks[each].answer;
        free(orders[i]);
    }
    return lateness;
}

double crew_ask(crew *c, task_kind kind, int rank, int peer, int64_t bytes, double seconds)
{
    task halves[] = {{kind, rank, peer, true, bytes, .seconds = seconds}, {kind, peer, rank, false, bytes}};
    dispatch(c, halves, rank == peer ? 1 : 2, GROWING_NAPS, false);
    return halves[0].answer;
}

/* Two tasks for each flow: the sender's, then the receiver's. */
static void write_flow_tasks(crew *c, const rank_flow *flows, int count, double most_bytes, task *tasks)
{
    for (int i = 0; i < count; i++)
        c->incoming[flows[i].to]++;
    for (int i = 0; i < count; i++) {
        const rank_flow *f = &flows[i];
        int64_t bytes = (int64_t)fmax(1, fmin(most_bytes, f->bytes)), room = LONGEST_MESSAGE / c->incoming[f->to];
        int64_t pieces = (bytes + room - 1) / room;
        int piece = (int)((bytes + pieces - 1) / pieces);
        tasks[2 * i] = (task){TASK_FLOW, f->from, f->to, true, bytes, piece};
        tasks[2 * i + 1] = (task){TASK_FLOW, f->to, f->from, false, bytes, piece};
    }
    for (int i = 0; i < count; i++)
        c->incoming[flows[i].to] = 0;
}

static double nap_during(const rank_flow *flows, int count, double expected)
{
    double longest = 1;
    for (int i = 0; i < count; i++)
        longest = fmax(longest, flows[i].bytes);
    double nap = expected * fmin(1 / NAPS_IN_AN_EXPERIMENT, BYTES_IN_A_NAP / longest);
    return nap < SHORTEST_USEFUL_NAP ? NO_NAPS : nap;
}

void crew_run_flows(crew *c, rank_flow *flows, int count, double expected)
{
    AUTO_FREE task *tasks = allocate_zeroed(2 * count, sizeof *tasks);
    double nap = nap_during(flows, count, expected);
    if (!SIMULATED) { /* A rehearsal of one byte wakes the ranks, opens connections and makes the buffers. */
        write_flow_tasks(c, flows, count, 1, tasks);
        dispatch(c, tasks, 2 * count, nap, true);
    }
    write_flow_tasks(c, flows, count, INFINITY, tasks);
    double least_sum = INFINITY;
    for (int start = 0; start < MOST_STARTS; start++) {
        double lateness = dispatch(c, tasks, 2 * count, nap, false);
        /* A run is kept whole: flows that share a link cannot all have their best time at once. */
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += tasks[2 * i + 1].answer;
        for (int i = 0; i < count && sum < least_sum; i++)
            flows[i].seconds = fmax(tasks[2 * i + 1].answer, SHORTEST_TIME);
        least_sum = fmin(least_sum, sum);
        if (lateness <= HARMLESS_LATENESS * expected) {
            c->notice = SIMULATED ? c->notice : fmax(LEAST_NOTICE, NOTICE_DECAY * c->notice);
            return;
        }
        c->notice = fmin(c->notice + 2 * lateness, fmax(expected / 4, LONG_NOTICE));
    }
}
