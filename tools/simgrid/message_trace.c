#include "simgrid/message_trace.h"

#include <math.h>
#include <sys/mman.h>

static message_trace *recording;
static double origin;

static size_t bytes_for(size_t capacity) { return sizeof(message_trace) + capacity * sizeof(traced_message); }

message_trace *message_trace_new(size_t capacity)
{
    message_trace *trace =
        mmap(NULL, bytes_for(capacity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (trace == MAP_FAILED)
        return NULL;
    trace->capacity = capacity;
    return trace;
}

void message_trace_free(message_trace *trace) { munmap(trace, bytes_for(trace->capacity)); }

void message_trace_start(message_trace *trace, double clock_at_start)
{
    if (!trace)
        return;
    recording = trace;
    recording->count = 0;
    origin = clock_at_start;
}

static double since_start(double clock) { return fmax(0, clock - origin); }

traced_message *message_trace_sent(int from, int to, int64_t bytes, double now)
{
    if (!recording || recording->count++ >= recording->capacity)
        return NULL;
    traced_message *message = &recording->at[recording->count - 1];
    *message = (traced_message){from, to, bytes, .sent = since_start(now), .matched = -1, .received = -1};
    return message;
}

void message_trace_received(traced_message *message, double matched_at, double now)
{
    message->matched = since_start(matched_at);
    message->received = since_start(now);
}
