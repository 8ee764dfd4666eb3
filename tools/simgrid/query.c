#include "simgrid/query.h"

#include "simgrid/cluster_levels.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <smpi/smpi.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A search for one route that takes this much CPU time is in an endless loop. */
enum { TICK_MICROSECONDS = 100000, MOST_TICKS_FOR_A_ROUTE = 3 };
enum { LONGEST_CAUSE = 300 };

/* The child's state. Where a route is missing SimGrid aborts, crashes or loops, and a signal brings the child back. */
static struct {
    sigjmp_buf no_route;
    volatile sig_atomic_t is_routing, ticks;
} child;

static void on_failure(int signal_number)
{
    (void)signal_number;
    if (!child.is_routing)
        _exit(EXIT_FAILURE);
    siglongjmp(child.no_route, 1);
}

static void on_tick(int signal_number)
{
    if (child.is_routing && ++child.ticks >= MOST_TICKS_FOR_A_ROUTE)
        on_failure(signal_number);
}

static void catch_failures(void)
{
    static const int failures[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE};
    struct sigaction action = {.sa_handler = on_failure, .sa_flags = SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
        sigaction(failures[i], &action, NULL);
    action.sa_handler = on_tick;
    sigaction(SIGVTALRM, &action, NULL);
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_interval = tick, .it_value = tick}, NULL);
}

bool simgrid_route(const char *from, const char *to, GArray *hops, double *latency)
{
    g_array_set_size(hops, 0);
    *latency = 0;
    if (sigsetjmp(child.no_route, false)) {
        child.is_routing = false;
        return false;
    }
    child.ticks = 0;
    child.is_routing = true;
    *latency = simgrid_append_route(from, to, hops);
    child.is_routing = false;
    return hops->len > 0 || *latency > 0;
}

bool simgrid_host_is_on(const char *host) { return sg_host_is_on(sg_host_by_name(host)); }

static char *path_of_descriptor(int file) { return g_strdup_printf("/proc/self/fd/%d", file); }

static void load_platform(const simgrid_query *query)
{
    /* The cache gives the same routes without a search for each. */
    g_autoptr(GString) xml = g_string_new(query->xml);
    g_string_replace(xml, " routing=\"Dijkstra\"", " routing=\"DijkstraCache\"", 0);
    int file = memfd_create("platform", 0);
    if (file < 0 || dprintf(file, "%s", xml->str) < 0) {
        perror("cannot make a file in memory");
        _exit(EXIT_FAILURE);
    }
    g_autofree char *path = path_of_descriptor(file);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "collsim", "--log=root.thres:error", "--log=root.fmt:%m%n", "--log=no_loc", NULL);
    g_strv_builder_addv(builder, (const char **)query->options);
    char **arguments = g_strv_builder_end(builder); /* SimGrid keeps them */
    int count = (int)g_strv_length(arguments);

    smpi_init_options();
    cluster_levels_install();
    simgrid_init(&count, arguments);
    simgrid_load_platform(path);
    SMPI_init();          /* checks SMPI's settings */
    simgrid_run_until(0); /* completes the routing tables */
}

G_GNUC_NORETURN static void run_child(const simgrid_query *query, int answer_file, int log_file)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(log_file, STDERR_FILENO);
    load_platform(query);
    dup2(nowhere, STDERR_FILENO);

    catch_failures();
    GString *answer = g_string_new(NULL);
    query->question(query->data, answer);
    FILE *out = fdopen(answer_file, "w");
    bool is_written = out && fwrite(answer->str, 1, answer->len, out) == answer->len && fclose(out) == 0;
    _exit(is_written ? EXIT_SUCCESS : EXIT_FAILURE);
}

static GString *contents_of(int file)
{
    g_autofree char *path = path_of_descriptor(file), *bytes = NULL;
    gsize length = 0;
    g_file_get_contents(path, &bytes, &length, NULL);
    return g_string_new_len(bytes, (gssize)length);
}

static simgrid_reply refusal(int log_file)
{
    g_autoptr(GString) log = contents_of(log_file);
    g_autofree char *text = g_utf8_make_valid(log->str, -1);
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*(?:Uncaught exception \\S+(?: by \\S+)?: )?(?:Parse error at \\S+:(\\d+): )?(.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(form, text, 0, &match);
    g_autofree char *line = g_match_info_fetch(match, 1), *cause = g_match_info_fetch(match, 2);
    return (simgrid_reply){.status = SIMGRID_REFUSED,
                           .cause = g_strndup(*cause ? cause : "it crashes", LONGEST_CAUSE),
                           .line = (guint)g_ascii_strtoull(line, NULL, 10)};
}

static simgrid_reply not_started(void)
{
    return (simgrid_reply){.status = SIMGRID_NOT_STARTED, .cause = g_strdup(g_strerror(errno))};
}

static simgrid_reply ask_child(const simgrid_query *query, int answer_file, int log_file)
{
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        return not_started();
    if (pid == 0)
        run_child(query, answer_file, log_file);
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return (simgrid_reply){.status = SIMGRID_KILLED};
    if (status != 0)
        return refusal(log_file);
    return (simgrid_reply){.status = SIMGRID_ANSWERED, .answer = contents_of(answer_file)};
}

simgrid_reply simgrid_ask(const simgrid_query *query)
{
    int answer_file = memfd_create("answer", 0), log_file = memfd_create("log", 0);
    simgrid_reply reply = answer_file < 0 || log_file < 0 ? not_started() : ask_child(query, answer_file, log_file);
    if (answer_file >= 0)
        close(answer_file);
    if (log_file >= 0)
        close(log_file);
    return reply;
}

void simgrid_reply_clear(simgrid_reply *reply)
{
    if (reply->answer)
        g_string_free(g_steal_pointer(&reply->answer), true);
    g_clear_pointer(&reply->cause, g_free);
}
