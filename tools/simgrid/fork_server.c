#include "simgrid/fork_server.h"

#include "simgrid/cluster_levels.h"
#include "simgrid/huge_pages.h"
#include "simgrid/model.h"

#include <dlfcn.h>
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
enum { BELOW_A_SMALL_STACK = 128 << 10, HIGHEST_MMAP_THRESHOLD = 32 << 20 }; /* bytes */
static const double LONGEST_TIMER_S = 1e9;

static const server_plan *plan;
static int to_pool;
static server_request request = {.answer_file = -1};

const server_plan *fork_server_plan(void) { return plan; }
const server_request *fork_server_request(void) { return &request; }

static void set_timer(double seconds)
{
    long microseconds = (long)ceil(fmin(seconds, LONGEST_TIMER_S) * G_USEC_PER_SEC);
    struct itimerval timer = {.it_value = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

void limit_lifetime(int parent, double timeout)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    signal(SIGALRM, SIG_DFL);
    set_timer(timeout);
}

void fork_server_answer(measurement m)
{
    FILE *answer = fdopen(request.answer_file, "w");
    _exit(!answer || !measurement_write(&m, answer) || fclose(answer) != 0);
}

static void reply(server_reply message)
{
    if (write(to_pool, &message, sizeof message) != sizeof message)
        _exit(1);
}

static const trial *become_child(pid_t server)
{
    FILE *file = fdopen(request.trial_file, "r");
    const trial *t = file ? trial_read(file) : NULL;
    if (!t)
        _exit(1);
    limit_lifetime(server, t->timeout_s);
    close(to_pool);
    /* A child's life is short, and faulting memory in again costs more than keeping it. */
    mallopt(M_MMAP_THRESHOLD, HIGHEST_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    dup2(request.log_file, STDOUT_FILENO);
    dup2(request.log_file, STDERR_FILENO);
    if (!request.task.run)
        return t;
    huge_pages_for_heap();
    FILE *answer = fdopen(request.answer_file, "w");
    request.task.run(plan->context, t, &request.task, answer);
    _exit(fclose(answer) != 0);
}

static int watch_children(void)
{
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    return signalfd(-1, &children, SFD_NONBLOCK);
}

static void report_ended_children(int signals, GHashTable *tickets)
{
    struct signalfd_siginfo unused;
    (void)!read(signals, &unused, sizeof unused);
    int status;
    for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
        int ticket = GPOINTER_TO_INT(g_hash_table_lookup(tickets, GINT_TO_POINTER(child)));
        reply((server_reply){.ticket = ticket, .wait_status = status});
    }
}

const trial *fork_server_serve(double host_setup_s)
{
    /* SimGrid's handler prints the state of every rank. Ctrl-C should just end us. */
    signal(SIGINT, SIG_DFL);
    set_timer(0);
    struct pollfd sources[] = {{to_pool, POLLIN, 0}, {watch_children(), POLLIN, 0}};
    GHashTable *tickets = g_hash_table_new(NULL, NULL);
    pid_t server = getpid();
    reply((server_reply){.ticket = SERVER_READY, .host_setup_s = host_setup_s});
    for (;;) {
        poll(sources, G_N_ELEMENTS(sources), -1);
        report_ended_children(sources[1].fd, tickets);
        if (!sources[0].revents)
            continue;
        if (read(to_pool, &request, sizeof request) != sizeof request)
            _exit(0);
        pid_t child = fork();
        if (child < 0) {
            perror("cannot start a simulation");
            _exit(1);
        }
        if (child == 0)
            return become_child(server);
        g_hash_table_insert(tickets, GINT_TO_POINTER(child), GINT_TO_POINTER(request.ticket));
    }
}

static GStrv simgrid_arguments(const char *program)
{
    int rank_count = plan->without_ranks ? 1 : plan->layout->ranks;
    bool full_stacks = rank_count <= MOST_RANKS_WITH_FULL_STACKS;
    g_autofree char *ranks = g_strdup_printf("--cfg=smpi/np:%d", rank_count);
    g_autofree char *hosts = g_strconcat("--cfg=smpi/hostfile:", plan->hostfile, NULL);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, program, plan->verbose ? "--log=root.thres:warning" : "--log=root.thres:error",
                            "--log=root.fmt:%m%n", ranks, hosts, "--cfg=smpi/privatization:no",
                            "--cfg=smpi/simulate-computation:no", "--cfg=contexts/nthreads:1",
                            full_stacks ? "--cfg=contexts/stack-size:8192" : "--cfg=contexts/stack-size:256",
                            full_stacks ? "--cfg=contexts/guard-size:1" : "--cfg=contexts/guard-size:0", NULL);
    if (!plan->verbose)
        g_strv_builder_add_many(arguments, "--log=no_loc", "--cfg=exception/cutpath:yes", NULL);
    g_strv_builder_addv(arguments, (const char **)plan->options);
    g_strv_builder_add(arguments, plan->platform);
    return g_strv_builder_end(arguments);
}

void fork_server_start(const server_plan *wanted, int pool_socket)
{
    plan = wanted;
    to_pool = pool_socket;
    model_install(plan->costs);
    cluster_levels_install();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* SimGrid clears unguarded stacks, which touches every page unless they come fresh from the kernel. */
    mallopt(M_MMAP_THRESHOLD, BELOW_A_SMALL_STACK);
    mallopt(M_MMAP_MAX, G_MAXINT);
    Dl_info this_library;
    dladdr(&plan, &this_library);
    GStrv argv = simgrid_arguments(this_library.dli_fname);
    smpi_main(this_library.dli_fname, (int)g_strv_length(argv), argv);
}
