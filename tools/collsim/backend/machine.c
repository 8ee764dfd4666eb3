#include "backend/machine.h"

#include "backend/simulator.h"
#include "race/race.h"

static const double SECONDS_A_HEAT = 5;

typedef struct {
    trial *trial;
    measurement_handler *handle;
    void *user;
    guint heat;
} entrant;

typedef struct {
    backend base;
    backend *simulator;
    race *race;
    GArray *entrants;
    int questions; /* that the simulator has yet to answer */
} machine_backend;

typedef struct {
    machine_backend *self;
    answer_handler *handle;
    void *user;
} forwarded_question;

static GArray *entrant_list_new(void) { return g_array_new(false, false, sizeof(entrant)); }

static void entrant_list_free(GArray *entrants)
{
    for (guint i = 0; i < entrants->len; i++)
        free(g_array_index(entrants, entrant, i).trial);
    g_array_unref(entrants);
}

static void submit(backend *base, const trial *t, int64_t priority, measurement_handler *handle, void *user)
{
    (void)priority;
    entrant added = {trial_copy(t), handle, user};
    g_array_append_val(((machine_backend *)base)->entrants, added);
}

static void take_answer(FILE *answer, const char *cause, void *user)
{
    g_autofree forwarded_question *question = user;
    question->self->questions--;
    question->handle(answer, cause, question->user);
}

static void ask_model(backend *base, const trial *t, int64_t priority, model_question *question, const void *data,
                      answer_handler *handle, void *user)
{
    machine_backend *self = (machine_backend *)base;
    forwarded_question forwarded = {self, handle, user};
    self->questions++;
    self->simulator->ask_model(self->simulator, t, priority, question, data, take_answer,
                               g_memdup2(&forwarded, sizeof forwarded));
}

/* The trials of one point differ only in their candidates, and share a heat. */
static void enter(GArray *heats, entrant *e)
{
    const trial *t = e->trial;
    e->heat = 0;
    while (e->heat < heats->len && g_array_index(heats, heat, e->heat).call->bytes != t->bytes)
        e->heat++;
    if (e->heat == heats->len) {
        heat added = {.call = trial_copy(t), .seconds = SECONDS_A_HEAT};
        for (int rank = 0; rank < t->ranks; rank++)
            APPEND(added.members) = rank;
        g_array_append_val(heats, added);
    }
    heat_add_candidate(&g_array_index(heats, heat, e->heat), t->algorithm);
}

static void deliver(const machine_backend *self, const GArray *heats, const entrant *e)
{
    measurement m = measurement_begin();
    if (e->trial->purpose != TIME_SETUP) {
        m = *race_result(self->race, &g_array_index(heats, heat, e->heat), e->trial->algorithm);
        m.samples.at = g_memdup2(m.samples.at, m.samples.count * sizeof(sample));
        m.samples.room = m.samples.count;
    }
    m.timed_by = TIMED_BY_MACHINE;
    e->handle(&m, e->user);
    measurement_clear(&m);
}

static int by_bytes(const void *a, const void *b)
{
    return COMPARE(((const entrant *)a)->trial->bytes, ((const entrant *)b)->trial->bytes);
}

/* All candidates are known once the model has answered, so one job races them all. */
static bool wait_for_race(backend *base, GError **error)
{
    machine_backend *self = (machine_backend *)base;
    if (self->questions > 0)
        return self->simulator->wait(self->simulator, error);
    GArray *entrants = self->entrants;
    self->entrants = entrant_list_new();
    g_array_sort(entrants, by_bytes);
    g_autoptr(GArray) heats = heat_list_new();
    for (guint i = 0; i < entrants->len; i++)
        if (g_array_index(entrants, entrant, i).trial->purpose != TIME_SETUP)
            enter(heats, &g_array_index(entrants, entrant, i));
    bool ran = race_run(self->race, heats, error);
    for (guint i = 0; ran && i < entrants->len; i++)
        deliver(self, heats, &g_array_index(entrants, entrant, i));
    entrant_list_free(entrants);
    return ran;
}

/* Each rank has memory of its own. */
static bool fits(const backend *base, const trial *t)
{
    (void)base, (void)t;
    return true;
}

static const builtin_set *builtins_of(const collective *which)
{
    static const builtin rows[] = {{LIBRARY_ALGORITHM, "The MPI library's own choice", SELECTOR}, {0}};
    static const builtin_set library = {rows}, none = {0};
    return which->call_mpi ? &library : &none;
}

static void close_backend(backend *base)
{
    machine_backend *self = (machine_backend *)base;
    self->simulator->close(self->simulator);
    entrant_list_free(self->entrants);
    g_free(self);
}

backend *machine_open(const backend_setup *setup, GError **error)
{
    backend_setup for_model = *setup;
    for_model.plugins = NULL;
    backend *simulator = simulator_open(&for_model, error);
    if (!simulator)
        return NULL;
    machine_backend *self = g_new0(machine_backend, 1);
    *self = (machine_backend){{submit, ask_model, wait_for_race, fits, builtins_of, close_backend, .is_real = true},
                              simulator,
                              setup->race,
                              entrant_list_new()};
    return &self->base;
}
