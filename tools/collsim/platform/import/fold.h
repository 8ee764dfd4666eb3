/* Folds any wiring into a tree that has the same capacity out of each leaf, pod and group. */
#ifndef COLLSIM_PLATFORM_IMPORT_FOLD_H
#define COLLSIM_PLATFORM_IMPORT_FOLD_H

#include "platform/import/wiring.h"
#include "platform/write/options.h"
#include "platform/write/switch_tree.h"

/* The wiring has a host. Appends the names of those that are kept to `hosts`, in natural order. */
switch_tree *wiring_fold(const wiring *w, const hardware *parts, GPtrArray *hosts, GPtrArray *remarks);

#endif
