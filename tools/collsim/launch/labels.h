/* Launchers can put a label before each line, as `mpirun --tag-output` and `srun -l` do. They also cut long lines, and
 * label each piece. This joins the pieces of our programs' lines, which are JSON objects. */
#ifndef COLLSIM_LAUNCH_LABELS_H
#define COLLSIM_LAUNCH_LABELS_H

#include <glib.h>

/* Gives a copy of the line with only its first label, or NULL if its end is yet to come. `held` starts empty, and keeps
 * the pieces from one call to the next. */
char *labels_rejoin(GString *held, const char *line);

#endif
