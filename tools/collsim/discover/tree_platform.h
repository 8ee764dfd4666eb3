/* The hierarchy that was found, as a platform with rough costs for the fit to start from. */
#ifndef COLLSIM_DISCOVER_TREE_PLATFORM_H
#define COLLSIM_DISCOVER_TREE_PLATFORM_H

#include "discover/measured_network.h"

char *tree_platform_xml(const measured_network *net, GError **error);

/* Adds sentences on what such a platform cannot express, or may lack. */
void tree_platform_caveats(const measured_network *net, GPtrArray *notes);

#endif
