/* Many names in little room, as Slurm writes them: n[0-3,7],login. */
#ifndef COLLSIM_DISCOVER_NAME_RANGES_H
#define COLLSIM_DISCOVER_NAME_RANGES_H

#include <glib.h>

/* It sorts the names. Past `longest` characters, the text ends in "...". */
char *name_ranges(GPtrArray *names, int longest);

#endif
