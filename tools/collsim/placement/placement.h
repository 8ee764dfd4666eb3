/* Which host each rank of a job runs on. */
#ifndef COLLSIM_PLACEMENT_PLACEMENT_H
#define COLLSIM_PLACEMENT_PLACEMENT_H

#include "platform/read/machine.h"

typedef struct placement {
    int ranks;
    int *host_of_rank; /* indices of the machine's hosts */
} placement;

typedef struct {
    char *hostfile; /* NULL: all hosts, in natural order */
    int per_host;   /* slots of each host when there is no hostfile; 0 means 1 */
    char *map_by;   /* "slot" (also NULL), "node" or "random" */
    gboolean oversubscribe;
    gint64 seed;
} placement_options;

/* Sets the defaults, and adds --hostfile, --per-host, --map-by, --oversubscribe and --seed. */
void placement_add_options(GOptionContext *context, placement_options *options);
void placement_options_clear(placement_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(placement_options, placement_options_clear)

/* Zero ranks means one on every slot. Refuses hosts that SimGrid could not carry messages between. */
placement *placement_new(const machine *m, const placement_options *options, int ranks, GError **error);
void placement_free(placement *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(placement, placement_free)

/* How many ranks each of the machine's hosts has. */
int *placement_count_ranks(const placement *p, const machine *m);

/* One host name a line for each rank, as stock smpirun takes it. */
char *placement_hostfile(const placement *p, const machine *m);

#endif
