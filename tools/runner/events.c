#include "runner/events.h"

#include <glib.h>
#include <simgrid/engine.h>

static json_t *events;
static GHashTable *unfinished;
static double origin;

json_t *events_start(double clock_at_start)
{
    origin = clock_at_start;
    unfinished = g_hash_table_new(NULL, NULL);
    return events = json_array();
}

void events_observe(const coll_event *event)
{
    static const char *const kinds[] = {[RECEIVE] = "receive", [SEND] = "send", [REDUCE] = "reduce", [COPY] = "copy"};
    void *key = GSIZE_TO_POINTER((size_t)event->id * (1 << 21) + event->rank);
    double now = simgrid_get_clock() - origin;
    if (event->finished) {
        json_t *started = g_hash_table_lookup(unfinished, key);
        /* A receive may have had room to spare. */
        json_array_set_new(started, 3, json_integer(event->bytes));
        json_array_append_new(started, json_real(now));
        return;
    }
    json_t *entry =
        json_pack("[i s i I f]", event->rank, kinds[event->kind], event->peer, (json_int_t)event->bytes, now);
    json_array_append_new(events, entry);
    g_hash_table_insert(unfinished, key, entry);
}
