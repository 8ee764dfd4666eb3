#include "runner/station.h"

#include "runner/ranks.h"
#include "simgrid/model.h"

#include <dlfcn.h>
#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Guard pages count against vm.max_map_count, and full-sized stacks make every fork slower. */
enum { MOST_RANKS_WITH_FULL_STACKS = 1024 };

static const station_plan *plan;
static int line;
static station_request request = {.outcome_file = -1};

const station_plan *station_current(void) { return plan; }

static void set_timer(double seconds)
{
    long microseconds = (long)ceil(fmin(seconds, 1e9) * 1e6);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}}, NULL);
}

void limit_lifetime(int parent, double timeout)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    signal(SIGALRM, SIG_DFL);
    set_timer(timeout);
}

void station_conclude(json_t *outcome)
{
    FILE *file = fdopen(request.outcome_file, "w");
    _exit(!file || json_dumpf(outcome, file, JSON_COMPACT) != 0 || fclose(file) != 0);
}

static void reply(station_reply message)
{
    if (write(line, &message, sizeof message) != sizeof message)
        _exit(1);
}

const job *station_serve(void)
{
    /* SimGrid's handler prints the state of every rank. Ctrl-C should just end us. */
    signal(SIGINT, SIG_DFL);
    if (plan->when_loaded)
        plan->when_loaded(plan->context);
    set_timer(0);
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    struct pollfd sources[] = {{line, POLLIN, 0}, {signalfd(-1, &children, SFD_NONBLOCK), POLLIN, 0}};
    GHashTable *tickets = g_hash_table_new(NULL, NULL);
    reply((station_reply){STATION_READY, 0});
    for (pid_t station = getpid();;) {
        poll(sources, G_N_ELEMENTS(sources), -1);
        (void)!read(sources[1].fd, &(struct signalfd_siginfo){0}, sizeof(struct signalfd_siginfo));
        int status;
        for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;)
            reply((station_reply){GPOINTER_TO_INT(g_hash_table_lookup(tickets, GINT_TO_POINTER(child))), status});
        if (!sources[0].revents)
            continue;
        if (read(line, &request, sizeof request) != sizeof request)
            _exit(0);
        pid_t child = fork();
        if (child < 0) {
            perror("cannot start a simulation");
            _exit(1);
        }
        if (child == 0) {
            limit_lifetime(station, request.job.timeout);
            close(line);
            /* A job is short, and faulting memory in again costs more than keeping it. */
            mallopt(M_MMAP_THRESHOLD, 32 << 20);
            mallopt(M_TRIM_THRESHOLD, 1 << 30);
            dup2(request.log_file, STDOUT_FILENO);
            dup2(request.log_file, STDERR_FILENO);
            return &request.job;
        }
        g_hash_table_insert(tickets, GINT_TO_POINTER(child), GINT_TO_POINTER(request.ticket));
    }
}

void station_run(const station_plan *wanted, int channel_fd)
{
    plan = wanted;
    line = channel_fd;
    model_install(plan->costs);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* SimGrid clears unguarded stacks, which touches every page unless they come fresh from the kernel. */
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    mallopt(M_MMAP_MAX, G_MAXINT);
    Dl_info runner;
    dladdr(&plan, &runner);
    bool full_stacks = plan->layout->ranks <= MOST_RANKS_WITH_FULL_STACKS;
    g_autofree char *ranks = g_strdup_printf("--cfg=smpi/np:%d", plan->layout->ranks);
    g_autofree char *hosts = g_strconcat("--cfg=smpi/hostfile:", plan->hostfile, NULL);

    GStrvBuilder *arguments = g_strv_builder_new();
    g_strv_builder_add_many(
        arguments, runner.dli_fname, plan->verbose ? "--log=root.thres:warning" : "--log=root.thres:error",
        "--log=root.fmt:%m%n", ranks, hosts, "--cfg=smpi/privatization:no", "--cfg=smpi/simulate-computation:no",
        "--cfg=contexts/nthreads:1", full_stacks ? "--cfg=contexts/stack-size:8192" : "--cfg=contexts/stack-size:256",
        full_stacks ? "--cfg=contexts/guard-size:1" : "--cfg=contexts/guard-size:0", NULL);
    if (!plan->verbose)
        g_strv_builder_add_many(arguments, "--log=no_loc", "--cfg=exception/cutpath:yes", NULL);
    g_strv_builder_addv(arguments, (const char **)plan->options);
    g_strv_builder_add(arguments, plan->platform);
    GStrv argv = g_strv_builder_end(arguments);
    smpi_main(runner.dli_fname, (int)g_strv_length(argv), argv);

    /* A job that finishes never comes back here. */
    station_conclude(ranks_stuck());
}
