/* Reads Slurm's topology.conf, and what `scontrol show topology` prints. */
#ifndef COLLSIM_PLATFORM_IMPORT_SLURM_CONF_H
#define COLLSIM_PLATFORM_IMPORT_SLURM_CONF_H

#include <glib.h>
#include <stdbool.h>

/* A SwitchName or BlockName line. */
typedef struct {
    char *name;
    char *place;                 /* "file:line" */
    GPtrArray *hosts, *switches; /* the names below it */
    double link_speed;           /* 0 if it has none */
} slurm_group;

typedef struct {
    GPtrArray *switches, *blocks; /* slurm_group */
    GArray *block_sizes;          /* int, in hosts; each is a power of two times the one before */
    int name_count, include_count;
} slurm_conf;

slurm_conf *slurm_conf_new(void);
void slurm_conf_free(slurm_conf *conf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(slurm_conf, slurm_conf_free)

bool slurm_conf_recognises(const char *line);

/* Adds a file's text, and that of the files that it includes. */
bool slurm_conf_add(slurm_conf *conf, const char *path, const char *text, GError **error);

#endif
