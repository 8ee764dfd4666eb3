/* Says in one line why a simulation died. */
#ifndef COLLSIM_STUDY_AUTOPSY_H
#define COLLSIM_STUDY_AUTOPSY_H

#include "runner/job.h"

/* An outcome, from the process's wait status and what it printed. With `verbose`, that is also passed on. */
json_t *autopsy(int wait_status, int log_file, double timeout, bool verbose);

#endif
