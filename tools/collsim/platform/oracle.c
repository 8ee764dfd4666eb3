#include "platform/oracle.h"

#include "platform/model.h"
#include "support/memfile.h"
#include "support/problem.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <simgrid/link.h>
#include <smpi/smpi.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's state. Where a route is missing SimGrid aborts, crashes or loops, and a signal brings the child back. */
static struct {
    sg_host_t *hosts;
    xbt_dynar_t links;
    bool has_coordinates;
    sigjmp_buf no_route;
    volatile sig_atomic_t asking, ticks;
} child;

static void on_signal(int number)
{
    if (number == SIGVTALRM && (!child.asking || ++child.ticks < 3))
        return;
    if (!child.asking)
        _exit(1);
    siglongjmp(child.no_route, 1);
}

static void catch_failures(void)
{
    static const int signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGVTALRM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 100000}, {0, 100000}}, NULL);
}

static sg_host_t simulated_host(const machine *m, int host)
{
    if (!child.hosts[host])
        child.hosts[host] = sg_host_by_name(machine_host_name(m, host));
    return child.hosts[host];
}

bool oracle_host_is_on(const machine *m, int host) { return sg_host_is_on(simulated_host(m, host)); }

bool oracle_route(const machine *m, int from, int to, GArray *hops, double *latency)
{
    g_array_set_size(hops, 0);
    xbt_dynar_reset(child.links);
    *latency = 0;
    if (sigsetjmp(child.no_route, false)) {
        child.asking = false;
        return false;
    }
    child.ticks = 0;
    child.asking = true;
    sg_host_get_route(simulated_host(m, from), simulated_host(m, to), child.links);
    if (child.has_coordinates) /* then some latency belongs to no link */
        *latency = sg_host_get_route_latency(simulated_host(m, from), simulated_host(m, to));
    child.asking = false;

    for (unsigned long i = 0; i < xbt_dynar_length(child.links); i++) {
        sg_link_t link = xbt_dynar_get_as(child.links, i, sg_link_t);
        hop next = {sg_link_get_name(link), sg_link_get_latency(link), sg_link_get_bandwidth(link),
                    sg_link_is_shared(link)};
        g_array_append_val(hops, next);
        *latency += child.has_coordinates ? 0 : next.latency;
    }
    return hops->len > 0 || *latency > 0;
}

static void load_platform(const machine *m, char **settings)
{
    /* The cache gives the same routes without a search for each. */
    g_autoptr(GString) xml = g_string_new(m->xml);
    g_string_replace(xml, " routing=\"Dijkstra\"", " routing=\"DijkstraCache\"", 0);
    g_autofree char *path = memfile_new(xml->str, NULL);
    g_auto(GStrv) options = machine_simgrid_options(m);
    char *const quiet[] = {"collsim", "--log=root.thres:error", "--log=root.fmt:%m%n", "--log=no_loc"};
    int count = G_N_ELEMENTS(quiet);
    char **arguments = g_new0(char *, count + g_strv_length(options) + (settings ? g_strv_length(settings) : 0) + 1);
    memcpy(arguments, quiet, sizeof quiet);
    for (char **option = options; *option; option++)
        arguments[count++] = *option;
    for (char **setting = settings; setting && *setting; setting++)
        arguments[count++] = g_strconcat("--cfg=", *setting, NULL);
    if (!path)
        _exit(1);
    smpi_init_options();
    simgrid_init(&count, arguments);
    simgrid_load_platform(path);
    SMPI_init();          /* checks SMPI's settings */
    simgrid_run_until(0); /* completes the routing tables */

    child.hosts = g_new0(sg_host_t, machine_host_count(m));
    child.links = xbt_dynar_new(sizeof(sg_link_t), NULL);
    for (guint i = 0; i < m->zones->len; i++)
        child.has_coordinates |= ((zone *)m->zones->pdata[i])->routing == ROUTING_VIVALDI;
}

G_GNUC_NORETURN static void run_child(const machine *m, char **settings, oracle_question *question, const void *data,
                                      const char *answer_path, const char *log_path)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int log = open(log_path, O_WRONLY | O_APPEND), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    load_platform(m, settings);
    dup2(nowhere, STDERR_FILENO);
    catch_failures();
    GString *answer = g_string_new(NULL);
    if (question)
        question(m, data, answer);
    FILE *out = fopen(answer_path, "w");
    _exit(out && fwrite(answer->str, 1, answer->len, out) == answer->len && fclose(out) == 0 ? 0 : 1);
}

/* Gives the first line of SimGrid's complaint, at the place in the user's files if it names one. */
static void explain_refusal(const machine *m, bool blames_settings, const char *log_path, GError **error)
{
    g_autoptr(GString) log = text_read_file(log_path, G_MAXINT, NULL);
    g_autofree char *text = g_utf8_make_valid(log ? log->str : "", -1);
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*(?:Uncaught exception \\S+(?: by \\S+)?: )?(?:Parse error at \\S+:(\\d+): )?(.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(form, text, 0, &match);
    g_autofree char *number = g_match_info_fetch(match, 1), *cause = g_match_info_fetch(match, 2);
    guint64 line = g_ascii_strtoull(number, NULL, 10);
    place at =
        line >= 1 && line <= m->xml_places->len ? g_array_index(m->xml_places, place, line - 1) : m->doc->root->at;
    if (blames_settings)
        bad_input(error, "--cfg: SimGrid refuses these settings: %.300s", cause);
    else
        bad_input(error, "%s:%d: SimGrid cannot load this platform: %.300s", at.file, at.line,
                  *cause ? cause : "it crashes");
}

static GString *ask(const machine *m, char **settings, oracle_question *question, const void *data, GError **error)
{
    char *answer_path = memfile_new("", error), *log_path = answer_path ? memfile_new("", error) : NULL;
    GString *answer = NULL;
    if (log_path) {
        fflush(NULL);
        pid_t pid = fork();
        if (pid == 0)
            run_child(m, settings, question, data, answer_path, log_path);
        int status = 0;
        while (pid > 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR)
            continue;
        if (pid < 0)
            failure(error, "cannot start SimGrid: %s", g_strerror(errno));
        else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
            failure(error, "SimGrid was killed while it loaded %s, perhaps for lack of memory", m->path);
        else if (status != 0)
            explain_refusal(m, settings, log_path, error);
        else
            answer = text_read_file(answer_path, G_MAXSSIZE, error);
    }
    memfile_free(answer_path);
    memfile_free(log_path);
    return answer;
}

GString *oracle_ask(const machine *m, oracle_question *question, const void *data, GError **error)
{
    return ask(m, NULL, question, data, error);
}

bool oracle_try_settings(const machine *m, char **settings, GError **error)
{
    g_autoptr(GString) answer = ask(m, settings, NULL, NULL, error);
    return answer;
}
