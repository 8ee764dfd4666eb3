/* Makes a platform from a cluster's own files: Slurm's topology.conf and the output of ibnetdiscover. */
#ifndef COLLSIM_PLATFORM_IMPORT_IMPORT_H
#define COLLSIM_PLATFORM_IMPORT_IMPORT_H

#include "platform/write/options.h"

typedef struct {
    char *xml;
    GPtrArray *compute_hosts; /* in natural order, without those that seem to be servers */
    GPtrArray *remarks;       /* what was found, assumed and left out */
} imported_platform;

/* The format of each file is told from its content. `options` gives what the files leave out. */
imported_platform *platform_import(char *const *paths, const platform_options *options, GError **error);
void imported_platform_free(imported_platform *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(imported_platform, imported_platform_free)

#endif
