/* A checked SimGrid platform. Commands get one from platform/check/load.h. */
#ifndef COLLSIM_PLATFORM_READ_MACHINE_H
#define COLLSIM_PLATFORM_READ_MACHINE_H

#include "platform/read/findings.h"

typedef struct machine machine;

/* Gives NULL if it adds an error to `found`. SimGrid has not seen the result yet. */
machine *machine_read(const char *path, findings *found);
void machine_free(machine *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(machine, machine_free)

const char *machine_path(const machine *m);

/* The clean, self-contained copy for SimGrid: version 4.1, includes expanded, side files found from anywhere. It leaves
 * out the settings that say how to run or trace a simulation, and smpi/allreduce and smpi/gather. */
const char *machine_xml(const machine *m);

/* For the default model: gives each <cluster> that says nothing of a loopback the one that SimGrid gives other zones.
 * This changes the copy for SimGrid, and not the document. */
void machine_supply_loopbacks(machine *m);

/* Version 4.1 with the file's comments and layout, for a file in `folder`. */
char *machine_upgraded_xml(const machine *m, const char *folder);

/* Hosts are numbered in the order of the file. */
int machine_host_count(const machine *m);
const char *machine_host_name(const machine *m, int host);
int machine_find_host(const machine *m, const char *name);                    /* -1 if there is none */
int machine_require_host(const machine *m, const char *name, GError **error); /* the same, with an error */

/* The value in force of a setting, under its name in SimGrid 3.32: the file's, else the default of smpirun or SimGrid
 * for the settings of the network model, else NULL. */
const char *machine_config(const machine *m, const char *key);
bool machine_sets(const machine *m, const char *key); /* whether the file itself gives it */

/* The --cfg= arguments that give smpirun's model and precision, unless the file sets its own. */
GStrv machine_simgrid_options(const machine *m);

#endif
