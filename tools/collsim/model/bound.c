#include "model/bound.h"

#include "model/link_loads.h"
#include "schedule/walker.h"

#include <math.h>

static const double MARGIN = 0.01, MARGIN_S = 20e-9;
static const double TOO_MANY_TO_COUNT = 1e15;

double bound_with_margin(const fabric *net, double seconds)
{
    return net->exact ? fmax(0, (1 - MARGIN) * seconds - MARGIN_S) : 0;
}

/* SimGrid may end a wait up to its precision early. On a short wait that is more than the margin covers. */
static double at_least(const fabric *net, double wait)
{
    return wait * MARGIN >= net->precision ? wait : fmax(0, wait - net->precision);
}

/* A walk of the schedule in which no step waits for a link or for its rank to be free. */
typedef struct {
    fabric *net;
    int unit;
    double *entry; /* by rank */
    double *busy;  /* by rank: its entry, and its own time so far */
    link_loads loads;
    double longest;
} unhindered_walk;

static void end_step(unhindered_walk *walk, walked_step *ending, double time, double own_time)
{
    ending->end = time;
    walk->busy[ending->rank] += own_time;
    walk->longest = fmax(walk->longest, fmax(time, walk->busy[ending->rank]));
}

static void end_message(unhindered_walk *walk, walked_step *send, walked_step *receive, double bytes)
{
    const network_path *path = fabric_rank_path(walk->net, send->rank, receive->rank);
    message_cost cost = fabric_message(walk->net, path, bytes);
    double sending = at_least(walk->net, fmin(cost.send, cost.blocking_send)),
           receiving = at_least(walk->net, cost.receive);
    double posted = send->start + sending;
    double departs = cost.eager ? posted : fmax(posted, receive->start);
    double arrives = departs + cost.latency + cost.volume / path->bandwidth;
    link_loads_add(&walk->loads, path, cost.volume);
    end_step(walk, send, cost.detached ? posted : arrives, sending);
    end_step(walk, receive, fmax(arrives, receive->start) + receiving, receiving);
}

static void visit(void *user, walked_step *reader, walked_step *writer)
{
    unhindered_walk *walk = user;
    double bytes = (double)reader->step->count * walk->unit;
    reader->start = fmax(reader->start, walk->entry[reader->rank]);
    writer->start = fmax(writer->start, walk->entry[writer->rank]);
    if (reader->step->kind == SEND) {
        end_message(walk, reader, writer, bytes);
        return;
    }
    double work = reader->step->kind == REDUCE ? at_least(walk->net, costs_of_reduction(walk->net->costs, bytes)) : 0;
    end_step(walk, reader, reader->start + work, work);
}

double bound_of_schedule(fabric *net, const schedule *s, const trial *t, int draw)
{
    unhindered_walk walk = {.net = net, .unit = s->call.unit, .busy = NEW_ARRAY(double, s->rank_count)};
    walk.entry = NEW_ARRAY(double, s->rank_count);
    /* Entries are exact, so they are stretched by as much as the margin will take off. */
    for (int rank = 0; rank < s->rank_count; rank++)
        walk.busy[rank] = walk.entry[rank] = trial_arrival(t, draw, rank) / (1 - MARGIN);
    reason why;
    schedule_walk(s, visit, &walk, &why); /* the prover reports a faulty schedule; what was walked still bounds it */
    free(walk.busy);
    free(walk.entry);
    double from_start = bound_with_margin(net, fmax(walk.longest, link_loads_drain(walk.loads, net)));
    return fmax(0, from_start - trial_last_arrival(t, draw));
}

static double cheapest_send(const fabric *net)
{
    double least = INFINITY;
    for (int i = 0; i < net->price_steps.count; i++)
        for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++) {
            message_price price = costs_of_message(net->costs, net->price_steps.at[i], where);
            least = fmin(least, fmin(price.send, price.blocking_send));
        }
    return at_least(net, least);
}

double bound_of_messages(const fabric *net, int64_t messages)
{
    return bound_with_margin(net, (double)messages * cheapest_send(net) / net->layout->ranks);
}

int64_t bound_messages_within(const fabric *net, double seconds)
{
    double before_margin = (seconds + MARGIN_S) / (1 - MARGIN);
    double messages = before_margin * net->layout->ranks / cheapest_send(net);
    return net->exact && messages < TOO_MANY_TO_COUNT ? (int64_t)messages + 1 : 0;
}
