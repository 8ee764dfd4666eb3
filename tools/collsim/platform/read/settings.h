/* The keys of a platform's <config>. */
#ifndef COLLSIM_PLATFORM_READ_SETTINGS_H
#define COLLSIM_PLATFORM_READ_SETTINGS_H

#include "platform/read/document.h"

/* Checks the settings and gives them their names in SimGrid 3.32. Gives a table from key to <prop>. */
GHashTable *settings_read(document *doc, findings *found);

/* The file's value, else the default for a setting of the network model, else NULL. */
const char *settings_value(GHashTable *settings, const char *key);
double settings_number(GHashTable *settings, const char *key);

/* Whether there is a value that only SimGrid can judge. */
bool settings_need_trial(GHashTable *settings);

/* Whether the network model reads smpi/lat-factor and smpi/bw-factor, rather than one factor for all sizes. */
bool settings_use_pieces(GHashTable *settings);
/* What the model multiplies the latency of a route by. */
double settings_latency_factor(GHashTable *settings, double bytes);
/* The seconds that smpi/os, smpi/ois or smpi/or charges. */
double settings_overhead(GHashTable *settings, const char *key, double bytes);

#endif
