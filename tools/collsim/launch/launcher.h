/* The user's way to start an MPI job: the words that would stand before a program's name, such as `srun -n 96`. */
#ifndef COLLSIM_LAUNCH_LAUNCHER_H
#define COLLSIM_LAUNCH_LAUNCHER_H

#include "launch/supervisor.h"

typedef struct {
    const char *mpi; /* "openmpi", "mpich", "smpi", or "mpi" for a build with COLL_MPICC */
    char *const *words;
    double patience_s; /* a job that prints no line for so long has hung; 0 for never */
} launcher;

enum { DEFAULT_PATIENCE_S = 120 };

/* Gives the arguments after "--", or an empty list, and ends the others there. */
char **launcher_split_off(int *argc, char **argv);

/* The value of --mpi, in any letter case. */
bool parse_mpi(const char *text, const char **mpi, GError **error);

/* `words` outlive it. With `mpi` NULL, the launcher's name tells which MPI it is, or else the system's mpirun does. */
bool launcher_init(launcher *l, char *const *words, const char *mpi, GError **error);

/* Runs our program NAME-MPI, which lies beside the command. If the job fails, hangs or is interrupted, the error has
 * its own last words. No process of it is left, even if the command is killed. */
bool launcher_run(const launcher *l, const char *name, const char *const *arguments, job_listener listener,
                  GError **error);

#endif
