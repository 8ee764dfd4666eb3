/* A run of units in a buffer: elements where there is an operator, and else bytes. */
#ifndef COLL_BASE_SPAN_H
#define COLL_BASE_SPAN_H

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    int64_t start, end;
} span;

static inline int64_t span_length(span s) { return s.end - s.start; }

static inline span span_overlap(span a, span b) { return (span){GREATER(a.start, b.start), LESSER(a.end, b.end)}; }

/* Parts [first, last) of a span that is cut evenly. Cuts into m and into k·m parts nest exactly. */
static inline span span_parts(span whole, int64_t first, int64_t last, int64_t parts)
{
    int64_t length = span_length(whole);
    return (span){whole.start + length * first / parts, whole.start + length * last / parts};
}

static inline span span_part(span whole, int64_t index, int64_t parts)
{
    return span_parts(whole, index, index + 1, parts);
}

/* The part that holds the unit at `offset`. */
static inline int span_part_at(span whole, int64_t offset, int64_t parts)
{
    return (int)(((offset - whole.start + 1) * parts - 1) / span_length(whole));
}

static inline int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
static inline int wrap(int value, int modulus) { return (value % modulus + modulus) % modulus; }

#endif
