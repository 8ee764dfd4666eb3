#include "job/job.h"

#include "job/images.h"
#include "simgrid/self_check.h"
#include "support/memfile.h"
#include "support/problem.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

char *job_module_path(const char *name)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(executable ? executable : "/", "..", "..", "lib", "collsim", name, NULL);
    return g_canonicalize_filename(path, NULL);
}

/* The command's setting wins over the platform's. */
static const char *libraries_to_privatize(const job *spec)
{
    static const char key[] = "smpi/privatize-libs";
    const char *value = machine_config(spec->machine, key);
    for (char **setting = spec->settings; setting && *setting; setting++)
        if (g_str_has_prefix(*setting, key) && (*setting)[strlen(key)] == ':')
            value = *setting + sizeof key;
    return value;
}

static bool describe_processes(const job *spec, launch *record, image_list *programs, GError **error)
{
    for (guint number = 0; number < spec->applications->len; number++) {
        const application *app = &g_array_index(spec->applications, application, number);
        if (!app->argv[0])
            return bad_input(error, "application %u has no program; write for example -n 4 ./program", number);
        g_autofree char *in_path = g_find_program_in_path(app->argv[0]);
        bool is_here = g_file_test(app->argv[0], G_FILE_TEST_IS_REGULAR);
        if (!images_read(in_path && !is_here ? in_path : app->argv[0], libraries_to_privatize(spec), &programs[number],
                         error))
            return false;
        for (int rank = app->first_rank; rank < (app->ranks ? app->first_rank + app->ranks : record->ranks); rank++)
            record->processes[rank] =
                (process){.application = (int)number, .program = &programs[number], .argv = app->argv};
    }
    return !spec->layer || images_read(spec->layer, NULL, &record->layer, error);
}

/* Where two give the same setting, the later wins. */
static GPtrArray *simgrid_arguments(const job *spec, const char *platform, const char *hostfile)
{
    static const char *const quiet[] = {"--log=root.thres:error",
                                        "--log=root.fmt:SimGrid:%e%m%n",
                                        "--log=no_loc",
                                        "--log=ker_engine.app:file:/dev/null",
                                        "--log=ker_engine.add:no",
                                        NULL};
    static const char *const left_out_of_the_copy[] = {"smpi/allreduce", "smpi/gather", NULL};
    GPtrArray *arguments = g_ptr_array_new();
    g_ptr_array_add(arguments, "collsim");
    for (const char *const *option = quiet; *option && !spec->verbose; option++)
        g_ptr_array_add(arguments, (gpointer)*option);
    for (char **option = machine_simgrid_options(spec->machine); *option; option++)
        g_ptr_array_add(arguments, *option);
    if (!machine_config(spec->machine, "smpi/simulate-computation"))
        g_ptr_array_add(arguments, "--cfg=smpi/simulate-computation:no");
    for (const char *const *key = left_out_of_the_copy; *key; key++)
        if (machine_config(spec->machine, *key))
            g_ptr_array_add(arguments, g_strdup_printf("--cfg=%s:%s", *key, machine_config(spec->machine, *key)));
    for (char **setting = spec->settings; setting && *setting; setting++)
        g_ptr_array_add(arguments, g_strconcat("--cfg=", *setting, NULL));
    g_ptr_array_add(arguments, "--cfg=smpi/privatization:no");
    g_ptr_array_add(arguments, "--cfg=contexts/nthreads:1"); /* the hooks hold no locks */
    g_ptr_array_add(arguments, g_strdup_printf("--cfg=smpi/np:%d", spec->placement->ranks));
    g_ptr_array_add(arguments, g_strconcat("--cfg=smpi/hostfile:", hostfile, NULL));
    g_ptr_array_add(arguments, (gpointer)platform);
    g_ptr_array_add(arguments, NULL);
    return arguments;
}

G_GNUC_NORETURN static void simulate(const job *spec, launch *record, const char *launcher_path)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setlocale(LC_ALL, "C");
    struct rlimit files; /* each process keeps its copy open */
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});

    g_autofree char *hosts = placement_hostfile(spec->placement, spec->machine);
    const char *platform = memfile_new(machine_xml(spec->machine), NULL), *hostfile = memfile_new(hosts, NULL);
    if (!platform || !hostfile) {
        g_strlcpy(record->load_error, g_strerror(errno), sizeof record->load_error);
        _exit(EXIT_FAILURE);
    }
    launch_simulate(record, launcher_path, spec->costs, (char **)simgrid_arguments(spec, platform, hostfile)->pdata);
}

static bool run_in_child(const job *spec, launch *record, GError **error)
{
    g_autofree char *launcher_path = job_module_path("launcher.so");
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        return failure(error, "cannot start the simulation: %s", g_strerror(errno));
    if (child == 0)
        simulate(spec, record, launcher_path);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return job_judge(spec, record, status, error);
}

bool job_run(const job *spec, GError **error)
{
    g_autofree char *fault = simgrid_self_check();
    if (fault)
        return failure(error, "%s", fault);
    size_t size = sizeof(launch) + spec->placement->ranks * sizeof(process);
    launch *record = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (record == MAP_FAILED)
        return failure(error, "cannot start the simulation: %s", g_strerror(errno));
    record->culprit = -1;
    record->ranks = spec->placement->ranks;
    g_autofree image_list *programs = g_new0(image_list, spec->applications->len);
    bool done = describe_processes(spec, record, programs, error) && run_in_child(spec, record, error);
    for (guint i = 0; i < spec->applications->len; i++)
        images_clear(&programs[i]);
    images_clear(&record->layer);
    munmap(record, size);
    return done;
}
