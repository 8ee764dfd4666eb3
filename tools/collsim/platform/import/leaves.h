/* Gives each host one leaf, whatever the number of its cables. */
#ifndef COLLSIM_PLATFORM_IMPORT_LEAVES_H
#define COLLSIM_PLATFORM_IMPORT_LEAVES_H

#include "platform/import/wiring.h"

/* Leaves are named by the number of one of their switches. */
typedef struct {
    int *leaf_of_switch; /* switches that serve the same hosts, as the rails of a GPU cluster do, are one leaf */
    int *leaf_of_host;   /* -1 for a host that is left out */
    double *host_rates;  /* of all its cables */
    double *host_cables; /* how many */
} leaves;

/* If the wiring lists every cable, only its island with the most hosts is kept. */
leaves leaves_find(const wiring *w, GPtrArray *remarks);
void leaves_clear(leaves *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(leaves, leaves_clear)

#endif
