/* A folder for the files that a job needs. It vanishes with the command, however that ends. */
#ifndef COLLSIM_LAUNCH_SCRATCH_H
#define COLLSIM_LAUNCH_SCRATCH_H

#include <glib.h>

typedef struct {
    char *path;
    GPid remover;
    int lifeline; /* the remover waits for this to close */
} scratch;

scratch *scratch_new(const char *parent, GError **error);
void scratch_free(scratch *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch, scratch_free)

#endif
