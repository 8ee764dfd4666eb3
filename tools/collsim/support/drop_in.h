/* How to run a program with the drop-in of this very installation, or build tree.
 *
 * `mpi` is "openmpi", "mpich", "smpi", or "mpi" for a build with COLL_MPICC. `rules` is the path of a rules file. */
#ifndef COLLSIM_SUPPORT_DROP_IN_H
#define COLLSIM_SUPPORT_DROP_IN_H

/* What a line for SMPI leaves to the user. */
#define UNKNOWN_JOB "--platform FILE -n N"

/* The library's absolute path, or NULL if none was built for that MPI. */
char *drop_in_library(const char *mpi);

/* A line for the shell that runs ./program, or NULL as above. */
char *drop_in_command(const char *mpi, const char *rules);

/* Such a line with the user's own launcher. */
char *drop_in_launch(const char *mpi, char *const *launcher, const char *rules);

/* Such a line for each MPI that has a drop-in here, each after `indent` and with the MPI's name as a comment. */
char *drop_in_commands(const char *rules, const char *indent);

/* Prints those as a note. `rules` is NULL or "-" if they went to standard output. */
void drop_in_note(const char *rules);

#endif
