#include "study/run_traffic.h"

#include <glib.h>

rank_traffic *traffic_by_rank(const run_detail *detail)
{
    rank_traffic *ranks = g_new0(rank_traffic, detail->finish_s.count);
    for (int i = 0; i < detail->events.count; i++) {
        const step_event *event = &detail->events.at[i];
        rank_traffic *own = &ranks[event->rank];
        if (event->kind == SEND) {
            own->sends++;
            own->bytes_sent += event->bytes;
        } else if (event->kind == RECEIVE) {
            own->receives++;
            own->bytes_received += event->bytes;
        }
    }
    return ranks;
}

const char *step_kind_name(step_kind kind)
{
    static const char *const names[] = {[RECEIVE] = "receive", [SEND] = "send", [REDUCE] = "reduce", [COPY] = "copy"};
    return names[kind];
}
