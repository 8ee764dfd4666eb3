#include "simgrid/events.h"

#include <glib.h>
#include <simgrid/engine.h>

enum { RANK_BITS = 21 };

static run_detail *recording;
static GHashTable *started; /* each event's index, by rank and id */
static double origin;

void events_start(run_detail *detail, double clock_at_start)
{
    recording = detail;
    detail->has_events = true;
    detail->events.count = 0;
    origin = clock_at_start;
    started = started ? started : g_hash_table_new(NULL, NULL);
}

void events_observe(const coll_event *event)
{
    void *key = GSIZE_TO_POINTER((size_t)event->id << RANK_BITS | event->rank);
    double now = simgrid_get_clock() - origin;
    if (!event->finished) {
        g_hash_table_insert(started, key, GINT_TO_POINTER(recording->events.count));
        APPEND(recording->events) = (step_event){event->rank, event->peer, event->kind, event->bytes, now, now};
        return;
    }
    step_event *ended = &recording->events.at[GPOINTER_TO_INT(g_hash_table_lookup(started, key))];
    ended->bytes = event->bytes; /* a receive may have had room to spare */
    ended->end_s = now;
}
