/* Hooks into the parts of SimGrid that have no public interface.
 *
 * A hook is a function with the linker's name of one of SimGrid's. This library is loaded before libsimgrid, so
 * SimGrid's own calls reach the hook, which passes them on. simgrid/self_check.h makes sure that they do. A member
 * function takes its object as its first argument. */
#ifndef COLLSIM_SIMGRID_HOOK_H
#define COLLSIM_SIMGRID_HOOK_H

#include <dlfcn.h>

/* Declares `original`: SimGrid's function of that name, with the type of `function`. */
#define FIND_ORIGINAL(function, symbol)    \
    static __typeof__(function) *original; \
    if (!original)                         \
    original = __extension__(__typeof__(function) *) dlsym(RTLD_NEXT, symbol)

#endif
