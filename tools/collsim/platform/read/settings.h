/* The keys of a platform's <config>, and collsim's own among the properties of its outermost zone. */
#ifndef COLLSIM_PLATFORM_READ_SETTINGS_H
#define COLLSIM_PLATFORM_READ_SETTINGS_H

#include "platform/read/document.h"

#define OWN_SETTING_PREFIX "collsim/"

/* Of a send, a nonblocking send and a receive, and then NULL. */
extern const char *const overhead_keys[];

/* Checks the settings and gives them their names in SimGrid 3.32. Gives a table from key to <prop>. */
GHashTable *settings_read(document *doc, findings *found);

/* The file's value, else the default for a setting of the network model, else NULL. */
const char *settings_value(GHashTable *settings, const char *key);
double settings_number(GHashTable *settings, const char *key);

/* Whether there is a value that only SimGrid can judge. */
bool settings_need_trial(GHashTable *settings);

/* A factor on the figures of links has two keys: one for pieces by size, and one for a single number. */
typedef enum { LATENCY_FACTOR, BANDWIDTH_FACTOR } factor_kind;
typedef struct {
    const char *pieces, *scalar;
} factor_key_pair;
extern const factor_key_pair factor_keys[];

/* The one of the two that this SimGrid reads for this platform, and its value. */
const char *settings_factor_key(GHashTable *settings, factor_kind kind);
const char *settings_factors(GHashTable *settings, factor_kind kind);

#endif
