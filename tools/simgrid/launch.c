#include "simgrid/launch.h"

#include "simgrid/bindings.h"
#include "simgrid/cluster_levels.h"
#include "simgrid/model.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib.h>
#include <smpi/smpi.h>
#include <stdio.h>
#include <unistd.h>

/* SimGrid 4.0 crashes as it kills ranks that wait in MPI_Init, so the job ends before that. */
static void end_at_deadlock(void *job)
{
    ((launch *)job)->ran_to_the_end = true;
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

void launch_simulate(launch *job, const char *launcher_path, const machine_costs *costs, char **arguments)
{
    void *launcher = dlopen(launcher_path, RTLD_NOW | RTLD_LOCAL);
    launcher_setup *prepare = launcher ? (launcher_setup *)dlsym(launcher, "launcher_prepare") : NULL;
    if (!prepare) {
        g_strlcpy(job->load_error, dlerror(), sizeof job->load_error);
        _exit(EXIT_FAILURE);
    }
    prepare(job, open(launcher_path, O_RDONLY | O_CLOEXEC));
    model_install(costs);
    cluster_levels_install();
    simgrid_on_deadlock(end_at_deadlock, job);
    smpi_main(launcher_path, (int)g_strv_length(arguments), arguments);
    job->ran_to_the_end = true;
    exit(EXIT_SUCCESS); /* runs the programs' own exit handlers */
}
