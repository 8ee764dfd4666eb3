/* The keys that a platform may set: SimGrid's, under today's names and earlier ones, and collsim's own. */
#ifndef COLLSIM_PLATFORM_READ_SETTING_KEYS_H
#define COLLSIM_PLATFORM_READ_SETTING_KEYS_H

#include "platform/read/setting_values.h"
#include "support/spelling.h"

#include <stdbool.h>

typedef enum {
    MODEL_KEYS, /* of <config>: what the machine is */
    RUN_KEYS,   /* of <config>: how to run or watch one simulation. SimGrid's copy leaves them out. */
    OWN_KEYS    /* SimGrid aborts on a key of <config> that it does not know, so these are properties of a zone */
} key_set;

typedef struct {
    const char *name; /* as SimGrid 3.32 or collsim spells it; NULL if there is no such key */
    setting_kind kind;
    const char *choices;
} setting_key;

/* Old keys differ from today's in letter case, and in '_' for '-', so all of these ignore both. */

/* Unless it finds the key, it has offered each of the set to `guess`, which may be NULL. */
setting_key setting_key_find(key_set set, const char *name, spelling *guess);

/* The name in SimGrid 3.32, or `name` itself if no version has another. */
const char *setting_key_renamed(const char *name, const char *value);

/* Whether SimGrid had it, and has it no more. */
bool setting_key_is_lost(const char *name);

#endif
