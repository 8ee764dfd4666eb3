#include "backend/pool.h"

#include "backend/failure_from_exit.h"
#include "simgrid/ranks.h"
#include "support/problem.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { PLAIN_SERVER, HOST_AWARE_SERVER, SERVER_WITHOUT_RANKS, SERVER_KINDS } server_kind;

/* Above this, the ranks take longer to start and to fork than one more server does. */
enum { MOST_RANKS_IN_EVERY_SERVER = 512 };

typedef struct {
    trial *trial;
    pool_order order;
} job;

typedef struct {
    enum { UNSTARTED, STARTING, READY, DEAD } state;
    pid_t process;
    int channel, log_file;
    measurement fate; /* of all that needs it, once it is dead */
} server;

/* A place for one running job. Its files are older than the servers, which so inherit them. */
typedef struct {
    job *job; /* NULL if it is free */
    int trial_file, answer_file, log_file;
} slot;

struct pool {
    server_plan plan;
    double timeout;
    server servers[SERVER_KINDS];
    double host_setup_s;
    GQueue waiting;
    slot *slots;
    int slot_count, running;
    int64_t free_memory;
};

static int new_file(void) { return memfd_create("collsim", MFD_CLOEXEC); }

pool *pool_new(const server_plan *plan, int jobs, int64_t memory, double timeout)
{
    pool *p = g_new0(pool, 1);
    *p = (pool){
        *plan, timeout, .host_setup_s = NAN, .slots = g_new(slot, jobs), .slot_count = jobs, .free_memory = memory};
    for (int i = 0; i < jobs; i++)
        p->slots[i] = (slot){NULL, new_file(), new_file(), new_file()};
    return p;
}

static void job_free(void *item)
{
    job *j = item;
    free(j->trial);
    g_free(j);
}

static bool is_alive(const server *s) { return s->state == STARTING || s->state == READY; }

/* Closing its channel would do, but for a server that is still setting up. Gives its wait status. */
static int stop_server(server *s)
{
    int status = 0;
    kill(s->process, SIGKILL);
    waitpid(s->process, &status, 0);
    close(s->channel);
    s->state = DEAD;
    return status;
}

void pool_free(pool *p)
{
    for (server *s = p->servers; s < p->servers + SERVER_KINDS; s++) {
        if (is_alive(s))
            stop_server(s);
        if (s->state != UNSTARTED)
            close(s->log_file);
    }
    for (slot *each = p->slots; each < p->slots + p->slot_count; each++) {
        g_clear_pointer(&each->job, job_free);
        close(each->trial_file);
        close(each->answer_file);
        close(each->log_file);
    }
    g_queue_clear_full(&p->waiting, job_free);
    g_free(p->slots);
    g_free(p);
}

static int by_priority(const void *queued, const void *added, void *unused)
{
    (void)unused;
    return ((const job *)queued)->order.priority >= ((const job *)added)->order.priority ? -1 : 1;
}

void pool_submit(pool *p, const trial *t, const pool_order *order)
{
    job *j = g_new(job, 1);
    *j = (job){trial_copy(t), *order};
    g_queue_insert_sorted(&p->waiting, j, by_priority, NULL);
}

static bool cannot_start(GError **error)
{
    return failure(error, "cannot start a simulation: %s; try fewer --jobs", g_strerror(errno));
}

static bool start_server(pool *p, server_kind kind, GError **error)
{
    server *s = &p->servers[kind];
    if (s->state != UNSTARTED)
        return true;
    int ends[2];
    pid_t parent = getpid();
    fflush(NULL);
    if (p->slots[p->slot_count - 1].log_file < 0 || (s->log_file = new_file()) < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 || (s->process = fork()) < 0)
        return cannot_start(error);
    if (s->process == 0) {
        /* The timeout is for candidates. Only the p² messages of the host-aware set-up are part of one. */
        p->plan.host_aware = kind == HOST_AWARE_SERVER;
        limit_lifetime(parent, p->plan.host_aware ? p->timeout : 0);
        dup2(s->log_file, STDOUT_FILENO);
        dup2(s->log_file, STDERR_FILENO);
        close(ends[0]);
        p->plan.without_ranks = kind == SERVER_WITHOUT_RANKS;
        ranks_run(&p->plan, ends[1]);
    }
    close(ends[1]);
    s->channel = ends[0];
    s->state = STARTING;
    return true;
}

static server_kind server_that_runs(const job *j)
{
    if (j->order.needs_no_ranks && j->trial->ranks > MOST_RANKS_IN_EVERY_SERVER)
        return SERVER_WITHOUT_RANKS;
    return j->order.host_setup == SHARES_HOST_SETUP ? HOST_AWARE_SERVER : PLAIN_SERVER;
}

static server_kind server_that_admits(const job *j)
{
    return j->order.host_setup == NO_HOST_SETUP ? server_that_runs(j) : HOST_AWARE_SERVER;
}

static void fail_job(job *j, measurement cause)
{
    if (j->order.take_answer)
        j->order.take_answer(NULL, cause.why.text, j->order.user);
    else
        j->order.take_measurement(&cause, j->order.user);
    job_free(j);
}

static void empty_file(int file) { (void)!(ftruncate(file, 0) || lseek(file, 0, SEEK_SET)); }

static bool write_trial(const trial *t, int descriptor)
{
    FILE *file = fdopen(dup(descriptor), "w");
    bool written = file && trial_write(t, file);
    return file && fclose(file) == 0 && written && lseek(descriptor, 0, SEEK_SET) == 0;
}

static bool start_job(pool *p, job *j, GError **error)
{
    slot *own = p->slots;
    while (own->job)
        own++;
    own->job = j;
    p->running++;
    p->free_memory -= j->order.memory;
    empty_file(own->trial_file);
    empty_file(own->answer_file);
    empty_file(own->log_file);
    if (!write_trial(j->trial, own->trial_file))
        return cannot_start(error);
    server_request request = {.ticket = (int)(own - p->slots),
                              .trial_file = own->trial_file,
                              .answer_file = own->answer_file,
                              .log_file = own->log_file,
                              .task = j->order.task,
                              .host_setup_s = j->order.host_setup == NO_HOST_SETUP ? NAN : p->host_setup_s};
    /* If the server has died, its end of file will say so. */
    send(p->servers[server_that_runs(j)].channel, &request, sizeof request, MSG_NOSIGNAL);
    return true;
}

static bool may_start(const pool *p, const job *j)
{
    bool has_room = p->running < p->slot_count && (j->order.memory <= p->free_memory || p->running == 0);
    return has_room && p->servers[server_that_runs(j)].state == READY &&
           p->servers[server_that_admits(j)].state == READY;
}

static bool start_jobs(pool *p, GError **error)
{
    for (GList *each = p->waiting.head, *next; each; each = next) {
        job *j = each->data;
        next = each->next;
        if (!start_server(p, server_that_runs(j), error) || !start_server(p, server_that_admits(j), error))
            return false;
        const server *admitting = &p->servers[server_that_admits(j)];
        if (admitting->state == DEAD) {
            g_queue_delete_link(&p->waiting, each);
            fail_job(j, admitting->fate);
            next = p->waiting.head; /* the handler may have added jobs anywhere */
        } else if (may_start(p, j)) {
            g_queue_delete_link(&p->waiting, each);
            if (!start_job(p, j, error))
                return false;
        }
    }
    return true;
}

static job *vacate(pool *p, slot *own)
{
    p->running--;
    p->free_memory += own->job->order.memory;
    return g_steal_pointer(&own->job);
}

/* False if the file holds no whole answer. */
static bool deliver_answer(const job *j, FILE *answer)
{
    rewind(answer);
    if (j->order.take_answer) {
        j->order.take_answer(answer, NULL, j->order.user);
        return true;
    }
    measurement m;
    if (!measurement_read(&m, answer))
        return false;
    j->order.take_measurement(&m, j->order.user);
    measurement_clear(&m);
    return true;
}

static void end_job(pool *p, slot *own, int wait_status)
{
    job *j = vacate(p, own);
    FILE *answer = wait_status == 0 ? fdopen(dup(own->answer_file), "r") : NULL;
    if (answer && deliver_answer(j, answer))
        job_free(j);
    else
        fail_job(j, failure_from_exit(wait_status, own->log_file, j->trial->timeout_s, p->plan.verbose));
    if (answer)
        fclose(answer);
}

static bool note_death(pool *p, server_kind kind, GError **error)
{
    server *s = &p->servers[kind];
    measurement cause = failure_from_exit(stop_server(s), s->log_file, p->timeout, p->plan.verbose);
    if (kind != HOST_AWARE_SERVER)
        return failure(error, "SimGrid cannot run this platform: %s (--verbose shows its own words)", cause.why.text);
    s->fate = measurement_of_failure(cause.status, "building SMPI's communicators by host: %s", cause.why.text);
    for (slot *each = p->slots; each < p->slots + p->slot_count; each++)
        if (each->job && server_that_runs(each->job) == kind)
            fail_job(vacate(p, each), s->fate);
    return true;
}

static bool hear(pool *p, server_kind kind, GError **error)
{
    server_reply reply;
    if (read(p->servers[kind].channel, &reply, sizeof reply) != sizeof reply)
        return note_death(p, kind, error);
    if (reply.ticket != SERVER_READY) {
        end_job(p, &p->slots[reply.ticket], reply.wait_status);
        return true;
    }
    p->servers[kind].state = READY;
    if (kind == HOST_AWARE_SERVER)
        p->host_setup_s = reply.host_setup_s;
    return true;
}

bool pool_wait(pool *p, GError **error)
{
    if (!start_jobs(p, error))
        return false;
    if (p->running == 0 && p->waiting.length == 0)
        return true;
    struct pollfd channels[SERVER_KINDS];
    for (server_kind kind = 0; kind < SERVER_KINDS; kind++)
        channels[kind] = (struct pollfd){is_alive(&p->servers[kind]) ? p->servers[kind].channel : -1, POLLIN, 0};
    poll(channels, SERVER_KINDS, -1);
    for (server_kind kind = 0; kind < SERVER_KINDS; kind++)
        if (channels[kind].revents && !hear(p, kind, error))
            return false;
    return true;
}
