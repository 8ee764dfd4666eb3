/* A process between the command and a job. Launchers' daemons leave their process group and their parents, but the
 * kernel hands such orphans to a reaper, which can thus end them all. */
#ifndef COLLSIM_LAUNCH_REAPER_H
#define COLLSIM_LAUNCH_REAPER_H

#include <signal.h>
#include <sys/types.h>

/* SIGINT, SIGTERM and SIGHUP. */
sigset_t ending_signals(void);

/* Call it with those blocked. The reaper ends the job when it gets one, or when its parent dies. It exits once no
 * process is left, with the job's status as a shell gives it. */
pid_t reaper_start(char *const *argv, int output, int errors, const sigset_t *mask_for_job);

#endif
