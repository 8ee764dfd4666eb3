/* Every rank starts here, loads its own copy of its program and of its libraries, and calls its main.
 *
 * Copies are loaded with RTLD_DEEPBIND, as smpirun does, so that a program's own names win over the C library's. That
 * defeats LD_PRELOAD. Instead, each copy's dependency on libsimgrid is redirected, which gives the search order
 *     program, layer (if any), launcher, libsimgrid. */
#include "simgrid/launch.h"

#include <dlfcn.h>
#include <errno.h>
#include <mpi.h>
#include <signal.h>
#include <simgrid/actor.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_FLUSH_S = 2, SIGNAL_STACK_BYTES = 1 << 16 };

static launch *job;
static int launcher_file;

void launcher_prepare(launch *shared, int own_file)
{
    job = shared;
    launcher_file = own_file;
}

/* NULL outside the job's processes. */
static process *self(void)
{
    sg_actor_t actor = sg_actor_self();
    const char *rank = actor && sg_actor_get_pid(actor) > 0 ? sg_actor_get_property_value(actor, "rank") : NULL;
    return rank ? &job->processes[strtol(rank, NULL, 10)] : NULL;
}

static _Noreturn void end_job(process_state state, int code)
{
    process *culprit = self();
    if (culprit && job->culprit < 0) {
        job->culprit = (int)(culprit - job->processes);
        culprit->state = state;
        culprit->code = code;
    }
    alarm(LONGEST_FLUSH_S); /* after a crash, flushing may wait for a lock forever */
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

static void on_crash(int number) { end_job(PROCESS_CRASHED, number); }

/* The C library's exit, which smpicc's macro did not catch, ends the whole simulation. */
static void on_process_exit(int status, void *unused)
{
    (void)unused;
    if (self())
        end_job(PROCESS_EXITED, status);
}

static void watch_for_failures(void)
{
    static char stack[SIGNAL_STACK_BYTES];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND}, NULL);
    on_exit(on_process_exit, NULL);
}

static _Noreturn void fail_to_load(const char *cause)
{
    int system_error = errno;
    snprintf(job->load_error, sizeof job->load_error, "%s", cause ? cause : strerror(system_error));
    end_job(PROCESS_NOT_LOADED, cause ? 0 : system_error);
}

/* Gives a file with a copy of the first image. The copies need each other, and the file `next` instead of libsimgrid.
 * They stay open, since the loader would take a later file with the same number for the same library. */
static int copy_image(const image_list *originals, int next)
{
    int files[originals->count];
    for (int i = 0; i < originals->count; i++) {
        const image *each = &originals->at[i];
        if ((files[i] = memfd_create("process", MFD_CLOEXEC)) < 0 ||
            write(files[i], each->bytes, each->size) != (ssize_t)each->size)
            fail_to_load(NULL);
    }
    for (int i = 0; i < originals->count; i++)
        for (int need = 0; need < originals->at[i].slot_count; need++) {
            path_slot slot = originals->at[i].slots[need];
            char path[PATH_SLOT_BYTES] = {0};
            snprintf(path, sizeof path, "/dev/fd/%d", slot.library == SIMGRID_ITSELF ? next : files[slot.library]);
            if (pwrite(files[i], path, sizeof path, (off_t)slot.offset) < 0)
                fail_to_load(NULL);
        }
    return files[0];
}

/* It is bound before the program is loaded, whose names would otherwise win over libcoll's. */
static int load_layer(void)
{
    char path[PATH_SLOT_BYTES];
    int file = copy_image(&job->layer, launcher_file);
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    if (!dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND))
        fail_to_load(dlerror());
    return file;
}

static int run_program(const process *me)
{
    char path[PATH_SLOT_BYTES];
    int next = job->layer.count > 0 ? load_layer() : launcher_file;
    snprintf(path, sizeof path, "/dev/fd/%d", copy_image(me->program, next));
    void *program = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!program) {
        const char *cause = dlerror();
        fail_to_load(strncmp(cause, path, strlen(path)) == 0 ? cause + strlen(path) + strlen(": ") : cause);
    }
    void (*fortran_main)(void) = (void (*)(void))dlsym(program, "user_main_");
    int (*c_main)(int, char **, char **) = (int (*)(int, char **, char **))dlsym(program, "main");
    if (fortran_main) {
        fortran_main();
        return 0;
    }
    Dl_info found;
    if (!c_main || !dladdr((void *)c_main, &found) || strcmp(found.dli_fname, path) != 0)
        fail_to_load("it has no main function");

    /* A program may change its arguments, and keep them until the job ends. */
    int argc = 0;
    while (me->argv[argc])
        argc++;
    char **argv = calloc(argc + 1, sizeof *argv);
    for (int i = 0; argv && i < argc; i++)
        argv[i] = strdup(me->argv[i]);
    if (!argv)
        fail_to_load(NULL);
    return c_main(argc, argv, environ);
}

/* As under mpiexec, a process that fails before MPI_Finalize takes the job with it. */
static void record_exit(int status)
{
    process *me = self();
    int begun, ended;
    PMPI_Initialized(&begun);
    PMPI_Finalized(&ended);
    me->in_mpi = begun && !ended;
    if (status != 0 && me->in_mpi)
        end_job(PROCESS_EXITED, status);
    me->state = PROCESS_EXITED;
    me->code = status;
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    if (self() == job->processes)
        watch_for_failures();
    record_exit(run_program(self()));
    return 0;
}

/* smpicc turns exit into this. */
void smpi_exit(int status)
{
    record_exit(status);
    sg_actor_exit();
    abort();
}

int MPI_Abort(MPI_Comm comm, int errorcode)
{
    (void)comm;
    end_job(PROCESS_ABORTED, errorcode);
}

int MPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void *attribute_val, int *flag)
{
    int result = PMPI_Comm_get_attr(comm, comm_keyval, attribute_val, flag);
    if (result == MPI_SUCCESS && comm_keyval == MPI_APPNUM)
        *(int **)attribute_val = &self()->application;
    return result;
}

int MPI_Attr_get(MPI_Comm comm, int keyval, void *attr_value, int *flag)
{
    return MPI_Comm_get_attr(comm, keyval, attr_value, flag);
}
