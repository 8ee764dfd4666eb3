/* A platform in a form that can be kept in one folder, away from the files that it was read from. */
#ifndef COLLSIM_PLATFORM_WRITE_PORTABLE_H
#define COLLSIM_PLATFORM_WRITE_PORTABLE_H

#include "platform/read/machine.h"

typedef struct {
    char *xml;             /* with includes expanded. It expects side_files[N] beside it, as side_file_name(N). */
    char *meaning;         /* the same without comments or layout */
    GPtrArray *side_files; /* their present paths, which the machine owns */
} portable_platform;

portable_platform machine_portable(const machine *m);
void portable_platform_clear(portable_platform *whole);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(portable_platform, portable_platform_clear)

char *side_file_name(guint index);

#endif
