/* A platform in a form that can be kept in one folder, away from the files that it was read from. */
#ifndef COLLSIM_PLATFORM_BUNDLE_H
#define COLLSIM_PLATFORM_BUNDLE_H

#include "platform/machine.h"

typedef struct {
    char *xml;             /* with includes expanded. It expects side_files[N] beside it, as side_file_name(N). */
    char *meaning;         /* the same without comments or layout */
    GPtrArray *side_files; /* their present paths, which the machine owns */
} bundle;

bundle machine_bundle(const machine *m);
void bundle_clear(bundle *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bundle, bundle_clear)

char *side_file_name(guint index);

#endif
