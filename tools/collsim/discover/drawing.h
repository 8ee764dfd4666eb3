/* A measured network, for people. */
#ifndef COLLSIM_DISCOVER_DRAWING_H
#define COLLSIM_DISCOVER_DRAWING_H

#include "discover/measured_network.h"

/* A few lines for the terminal, however many hosts there are. */
char *network_text(const measured_network *net);

/* A piece of a page's body, with its own style and no script: a box for each switch and a square for each host. */
char *network_html(const measured_network *net);

#endif
