/* What the drop-in knows of the whole job: its settings, and what the ranks of MPI_COMM_WORLD agreed on at the start.
 */
#ifndef COLL_PMPI_JOB_H
#define COLL_PMPI_JOB_H

#include "rules/rules.h"

#include <mpi.h>

typedef struct {
    bool verbose;
    const char *profile_path;
    int64_t most_workspace; /* bytes for one long call */

    /* The rest is set only from MPI_Init to MPI_Finalize, and only with rules or a profile. */
    bool is_open;
    int rank, ranks;
    MPI_Comm reserved; /* a duplicate of MPI_COMM_WORLD for all of the drop-in's messages */
    int tag_blocks;    /* how many contexts it has tags for */
    uint64_t *hosts;   /* the text_key of each rank's host */
    bool is_profiled;
    int profile_writer;

    rule_book *book;       /* NULL if all calls go to the library */
    const char *unruled;   /* why, if so */
    bool watches_runtimes; /* a GPU's runtime may yet be loaded */
} job_state;

extern job_state job;

/* Before the library starts. */
void job_read_settings(void);

/* After it has. Collective if there are rules or a profile, and otherwise silent. Stops the job if the rules are
 * unreadable or differ between ranks. */
void job_open(void);
void job_close(void);

#endif
