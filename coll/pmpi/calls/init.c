/* The start and the end of a program. */
#include "pmpi/calls/bindings.h"
#include "pmpi/job.h"
#include "pmpi/profile.h"
#include "pmpi/verbose.h"
#include "runtime/request.h"

static int after_start(int status)
{
    if (status)
        return status;
    job_open();
    if (job.is_open)
        communicators_open();
    if (job.is_profiled)
        profile_open();
    return MPI_SUCCESS;
}

int MPI_Init(int *argc, char ***argv)
{
    job_read_settings();
    return after_start(PMPI_Init(argc, argv));
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    job_read_settings();
    return after_start(PMPI_Init_thread(argc, argv, required, provided));
}

/* The library then calls the program's own callbacks, and keeps any collectives that they call. */
int MPI_Finalize(void)
{
    if (job.is_profiled)
        profile_close();
    verbose_report();
    if (job.is_open)
        communicators_close();
    request_drop_spare_workspace();
    job_close();
    return PMPI_Finalize();
}

#ifdef MPI_SESSION_NULL
/* Sessions give the ranks no moment at which all could agree on rules, so these two serve only COLL_VERBOSE. */
int MPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session)
{
    job_read_settings();
    return PMPI_Session_init(info, errhandler, session);
}

int MPI_Session_finalize(MPI_Session *session)
{
    if (!job.is_open)
        verbose_report();
    return PMPI_Session_finalize(session);
}
#endif

#ifdef REPLACES_FORTRAN_WITHOUT_BUFFERS
static void fortran_init(MPI_Fint *ierror) { fortran_return(ierror, MPI_Init(NULL, NULL)); }
FORTRAN_NAMES(mpi_init, MPI_INIT, fortran_init);

static void fortran_init_thread(const MPI_Fint *required, MPI_Fint *provided, MPI_Fint *ierror)
{
    fortran_return(ierror, MPI_Init_thread(NULL, NULL, *required, provided));
}
FORTRAN_NAMES(mpi_init_thread, MPI_INIT_THREAD, fortran_init_thread);

static void fortran_finalize(MPI_Fint *ierror) { fortran_return(ierror, MPI_Finalize()); }
FORTRAN_NAMES(mpi_finalize, MPI_FINALIZE, fortran_finalize);
#endif
