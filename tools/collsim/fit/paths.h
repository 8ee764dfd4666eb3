/* Asks SimGrid for the ways that pairs of ranks took. */
#ifndef COLLSIM_FIT_PATHS_H
#define COLLSIM_FIT_PATHS_H

#include "fit/unknowns.h"
#include "platform/read/machine.h"

typedef struct {
    int hosts[2];
    pair_path *path; /* to be filled in */
} path_request;

/* `requests` is an array of path_request. */
bool find_paths(const machine *m, const GArray *requests, GError **error);

#endif
