/* A job's processes in PMIx's terms. */
#ifndef COLLSIM_PLACEMENT_MAP_H
#define COLLSIM_PLACEMENT_MAP_H

#include "placement/placement.h"

/* The format is table, csv, json or hostfile. */
bool map_print(const machine *m, const placement *p, const GArray *applications, const char *format, GError **error);

/* HOST:N lines with which stock smpirun gives the same placement. */
char *map_hostfile(const machine *m, const placement *p);

#endif
