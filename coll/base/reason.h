/* A sentence that says why something failed. */
#ifndef COLL_BASE_REASON_H
#define COLL_BASE_REASON_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char text[320];
} reason;

/* Writes the reason and gives false, so that callers can return it. */
#define because(why, ...) (snprintf((why)->text, sizeof(why)->text, __VA_ARGS__), refused())
static inline bool refused(void) { return false; }

#endif
