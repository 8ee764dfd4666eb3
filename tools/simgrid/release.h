/* The version of SimGrid that this process has loaded. */
#ifndef COLLSIM_SIMGRID_RELEASE_H
#define COLLSIM_SIMGRID_RELEASE_H

typedef struct {
    int major, minor, patch;
} simgrid_release;

simgrid_release simgrid_loaded_release(void);

#endif
