/* A number with a unit, as SimGrid spells it or as people type it. */
#ifndef COLLSIM_SUPPORT_QUANTITY_H
#define COLLSIM_SUPPORT_QUANTITY_H

#include "support/unit_names.h"

#include <glib.h>
#include <stdbool.h>

enum { QUANTITY_LONGEST_NUMBER = 80 };

typedef struct {
    quantity_kind kind;
    double value;                             /* bytes per second, seconds, flops or bytes; may be negative */
    char number[QUANTITY_LONGEST_NUMBER + 1]; /* in C's syntax */
    char unit[UNIT_NAME_SIZE];                /* in SimGrid's spelling; empty if none was given */
    bool respelled;                           /* SimGrid would not have read the text */
} quantity;

/* Where the text has two readings, the error names both. */
bool quantity_parse(quantity_kind kind, const char *text, quantity *read, GError **error);

/* The number as it was written, with a unit: SimGrid computes exactly `value` from it. */
char *quantity_text(const quantity *read);

/* Like quantity_text, but a bare number gets the unit that suits it, by moving the decimal point: 5E-4 is 500us. */
char *quantity_readable_text(const quantity *read);

#endif
