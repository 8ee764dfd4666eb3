#include "study/pool.h"

#include "runner/builtins.h"
#include "study/autopsy.h"
#include "support/problem.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { PLAIN, HOST_AWARE_STATION, STATION_KINDS } station_kind;

typedef struct {
    job job;
    station_kind kind;
    int64_t priority, memory;
    outcome_handler *handle;
    void *user;
} task;

typedef struct {
    pid_t process; /* 0 until it is needed */
    int channel, log_file;
    bool ready;
    json_t *fate; /* once it has died: the outcome of all its jobs */
} station;

typedef struct {
    task *task; /* NULL if free */
    int outcome_file, log_file;
} slot;

struct pool {
    station_plan plan;
    station stations[STATION_KINDS];
    GQueue waiting;
    slot *slots;
    int slot_count, running;
    int64_t free_memory;
};

pool *pool_new(const station_plan *plan, int jobs, int64_t memory)
{
    pool *p = g_new0(pool, 1);
    *p = (pool){.plan = *plan, .slots = g_new0(slot, jobs), .slot_count = jobs, .free_memory = memory};
    for (int i = 0; i < jobs; i++)
        p->slots[i] = (slot){NULL, memfd_create("outcome", MFD_CLOEXEC), memfd_create("log", MFD_CLOEXEC)};
    return p;
}

static int close_station(station *s)
{
    int status = 0;
    kill(s->process, SIGKILL);
    waitpid(s->process, &status, 0);
    close(s->channel);
    s->channel = -1;
    return status;
}

void pool_free(pool *p)
{
    for (station *s = p->stations; s < p->stations + STATION_KINDS; s++) {
        /* Closing its channel would do, but for a station that is still setting up. */
        if (s->process > 0 && !s->fate)
            close_station(s);
        if (s->process > 0)
            close(s->log_file);
        json_decref(s->fate);
    }
    for (int i = 0; i < p->slot_count; i++) {
        g_free(p->slots[i].task);
        close(p->slots[i].outcome_file);
        close(p->slots[i].log_file);
    }
    g_queue_clear_full(&p->waiting, g_free);
    g_free(p->slots);
    g_free(p);
}

static int by_priority(const void *queued, const void *added, void *unused)
{
    (void)unused;
    return ((const task *)queued)->priority >= ((const task *)added)->priority ? -1 : 1;
}

static void enqueue(pool *p, const job *j, station_kind kind, int64_t priority, outcome_handler *handle, void *user)
{
    task *t = g_new(task, 1);
    int64_t memory = variant_memory(&j->variant, p->plan.layout->ranks, j->bytes, j->real_data);
    *t = (task){*j, kind, priority, memory, handle, user};
    g_queue_insert_sorted(&p->waiting, t, by_priority, NULL);
}

void pool_submit(pool *p, const job *j, int64_t priority, outcome_handler *handle, void *user)
{
    enqueue(p, j, PLAIN, priority, handle, user);
}

void pool_submit_sharing(pool *p, const job *j, int64_t priority, outcome_handler *handle, void *user)
{
    const builtin *chosen = builtin_find(j->variant.collective, j->algorithm);
    enqueue(p, j, chosen && builtin_shares_setup(chosen, j->bytes) ? HOST_AWARE_STATION : PLAIN, priority, handle,
            user);
}

bool pool_busy(const pool *p) { return p->running > 0 || p->waiting.length > 0; }

static bool open_station(pool *p, station_kind kind, GError **error)
{
    station *s = &p->stations[kind];
    int ends[2];
    pid_t parent = getpid();
    fflush(NULL);
    if (p->slots[p->slot_count - 1].log_file < 0 || (s->log_file = memfd_create("log", MFD_CLOEXEC)) < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 || (s->process = fork()) < 0)
        return failure(error, "cannot start a simulation: %s; try fewer --jobs", g_strerror(errno));
    if (s->process == 0) {
        /* The timeout is for candidates. Only the p² messages of the host-aware set-up are part of one. */
        limit_lifetime(parent, kind == PLAIN ? 0 : p->plan.timeout);
        dup2(s->log_file, STDOUT_FILENO);
        dup2(s->log_file, STDERR_FILENO);
        close(ends[0]);
        p->plan.host_aware = kind == HOST_AWARE_STATION;
        p->plan.when_loaded = kind == PLAIN ? p->plan.when_loaded : NULL;
        station_run(&p->plan, ends[1]);
    }
    close(ends[1]);
    s->channel = ends[0];
    return true;
}

static void deliver(task *t, json_t *outcome)
{
    t->handle(outcome, t->user);
    g_free(t);
}

static void start_task(pool *p, task *t, const station *s)
{
    int ticket = 0;
    while (p->slots[ticket].task)
        ticket++;
    slot *free_slot = &p->slots[ticket];
    free_slot->task = t;
    p->running++;
    p->free_memory -= t->memory;
    int files[] = {free_slot->outcome_file, free_slot->log_file};
    for (int i = 0; i < COUNT_OF(files); i++)
        (void)!(ftruncate(files[i], 0) || lseek(files[i], 0, SEEK_SET));
    /* If the station has died, its end of file will say so. */
    send(s->channel, &(station_request){ticket, files[0], files[1], t->job}, sizeof(station_request), MSG_NOSIGNAL);
}

static bool start_tasks(pool *p, GError **error)
{
    for (GList *each = p->waiting.head, *next; each; each = next) {
        task *t = each->data;
        station *s = &p->stations[t->kind];
        next = each->next;
        if (!s->process && !open_station(p, s - p->stations, error))
            return false;
        bool room = p->running < p->slot_count && (t->memory <= p->free_memory || p->running == 0);
        if (!s->fate && !(s->ready && room))
            continue;
        g_queue_delete_link(&p->waiting, each);
        if (s->fate) {
            deliver(t, s->fate);
            next = p->waiting.head;
        } else {
            start_task(p, t, s);
        }
    }
    return true;
}

static void end_task(pool *p, slot *ended, json_t *outcome)
{
    task *t = g_steal_pointer(&ended->task);
    p->running--;
    p->free_memory += t->memory;
    deliver(t, outcome);
}

static bool bury(pool *p, station *s, GError **error)
{
    s->fate = autopsy(close_station(s), s->log_file, p->plan.timeout, p->plan.verbose);
    const char *cause = json_string_value(json_object_get(s->fate, "reason"));
    if (s == &p->stations[PLAIN])
        return failure(error, "SimGrid cannot run this platform: %s (--verbose shows its own words)", cause);
    json_object_set_new(s->fate, "reason", json_sprintf("building SMPI's communicators by host: %s", cause));
    for (slot *each = p->slots; each < p->slots + p->slot_count; each++)
        if (each->task && each->task->kind == HOST_AWARE_STATION)
            end_task(p, each, s->fate);
    return true;
}

static bool hear(pool *p, station *s, GError **error)
{
    station_reply reply;
    if (read(s->channel, &reply, sizeof reply) != sizeof reply)
        return bury(p, s, error);
    if (reply.ticket == STATION_READY) {
        s->ready = true;
        return true;
    }
    slot *ended = &p->slots[reply.ticket];
    g_autoptr(GMappedFile) text = g_mapped_file_new_from_fd(ended->outcome_file, false, NULL);
    json_t *outcome = NULL;
    if (text && reply.wait_status == 0)
        outcome = json_loadb(g_mapped_file_get_contents(text), g_mapped_file_get_length(text), 0, NULL);
    if (!outcome)
        outcome = autopsy(reply.wait_status, ended->log_file, ended->task->job.timeout, p->plan.verbose);
    end_task(p, ended, outcome);
    json_decref(outcome);
    return true;
}

bool pool_wait(pool *p, GError **error)
{
    if (!start_tasks(p, error))
        return false;
    if (!pool_busy(p))
        return true;
    struct pollfd channels[STATION_KINDS];
    for (int kind = 0; kind < STATION_KINDS; kind++)
        channels[kind] = (struct pollfd){p->stations[kind].process ? p->stations[kind].channel : -1, POLLIN, 0};
    poll(channels, STATION_KINDS, -1);
    for (int kind = 0; kind < STATION_KINDS; kind++)
        if (channels[kind].revents && !hear(p, &p->stations[kind], error))
            return false;
    return true;
}
