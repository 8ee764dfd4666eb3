/* Checks the value of one setting, and respells it for SimGrid. */
#ifndef COLLSIM_PLATFORM_READ_SETTING_VALUES_H
#define COLLSIM_PLATFORM_READ_SETTING_VALUES_H

#include <glib.h>

typedef enum {
    WORD,
    CHOICE,
    FLAG,
    INTEGER,
    BYTES,
    NUMBER,
    POSITIVE,
    SECONDS,
    BANDWIDTH,
    SPEED,
    FACTORS,   /* BYTES:FACTOR;... */
    OVERHEADS, /* BYTES:SECONDS:SECONDS_PER_BYTE;... */
    RATES      /* BYTES:BANDWIDTH;..., or one bandwidth for all sizes */
} setting_kind;

/* `choices` are separated by '|'. */
char *setting_value_read(setting_kind kind, const char *choices, const char *typed, GError **error);

#endif
