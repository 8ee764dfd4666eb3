#include "export/modelled_rules.h"

#include "model/estimate.h"
#include "schedule/prover.h"
#include "search/neighbours.h"
#include "search/strategy.h"
#include "study/testbed.h"

enum { KEPT_OF_A_SEARCH = 3, MOST_MESSAGES = 1 << 21 };

/* At a studied size, an estimate must not unseat what was simulated through the model's own error. */
static const double MODEL_ERROR = 1.01;

/* It lives where the cost model does, in another process. */
typedef struct {
    timings times; /* first, so that the simulator finds the rest */
    fabric *net;
} model;

static bool is_schedule(const timings *t, const char *name, choice *chosen)
{
    reason why;
    return choice_parse(t->study->variant.collective, name, chosen, &why) && chosen->algorithm->schedule;
}

static schedule *steps_of_all(const model *m, const trial *call, const char *name)
{
    choice chosen;
    reason why;
    bool serves =
        is_schedule(&m->times, name, &chosen) && choice_serves(&chosen, m->net->layout, trial_shape(call), &why);
    return serves ? choice_schedule(&chosen, m->net->layout, trial_shape(call), ALL_RANKS, MOST_MESSAGES) : NULL;
}

static void add_row(timings *t, int64_t bytes, const char *name, double seconds)
{
    result *row = result_new_empty();
    *row = (result){.collective = t->study->variant.collective,
                    .ranks = t->ranks,
                    .bytes = bytes,
                    .algorithm = g_strdup(name),
                    .status = isfinite(seconds) ? STATUS_OK : STATUS_UNSUPPORTED,
                    .checked = CHECKED_BY_PROOF, /* those that end in a rule are */
                    .time_s = seconds};
    g_ptr_array_add(t->rows, row);
}

static bool is_studied(const timings *t, int64_t bytes)
{
    for (guint i = 0; i < t->sizes->len; i++)
        if (size_at(t->sizes, i) == bytes)
            return true;
    return false;
}

static void estimate_one(model *m, const trial *call, const char *name)
{
    schedule *steps = steps_of_all(m, call, name);
    double seconds = steps ? estimate_schedule(m->net, steps, INFINITY).time : INFINITY;
    schedule_free(steps);
    const result *best = timings_best(&m->times, call->bytes, true);
    if (best && is_studied(&m->times, call->bytes))
        seconds = MODEL_ERROR * fmax(seconds, best->time_s);
    add_row(&m->times, call->bytes, name, seconds);
}

/* The nearest of these sizes on one side that has a winner, or -1. */
static int64_t size_beside(const timings *t, const GArray *sizes, int64_t bytes, int side)
{
    int64_t nearest = -1;
    for (guint i = 0; i < sizes->len; i++) {
        int64_t each = size_at(sizes, i);
        if (COMPARE(each, bytes) == side && (nearest < 0 || COMPARE(nearest, each) == side) &&
            timings_best(t, each, true))
            nearest = each;
    }
    return nearest;
}

/* The winners on either side come first, since costly schedules soon spend a search. Then what else did well there, and
 * each family's best at the studied sizes. */
static GPtrArray *starts_for(const timings *t, int64_t bytes)
{
    GPtrArray *starts = g_ptr_array_new();
    const int64_t sizes[] = {size_beside(t, t->searched, bytes, -1), size_beside(t, t->searched, bytes, 1),
                             size_beside(t, t->sizes, bytes, -1), size_beside(t, t->sizes, bytes, 1)};
    for (int side = 0; side < COUNT_OF(sizes); side++)
        if (sizes[side] >= 0)
            g_ptr_array_add(starts, timings_best(t, sizes[side], true)->algorithm);
    for (int is_ok = 1; is_ok >= 0; is_ok--)
        for (int side = 0; side < COUNT_OF(sizes); side++)
            for (guint i = 0; i < t->rows->len; i++) {
                const result *row = result_at(t->rows, i);
                choice chosen;
                if (row->bytes == sizes[side] && result_is_ok(row) == is_ok && is_schedule(t, row->algorithm, &chosen))
                    g_ptr_array_add(starts, row->algorithm);
            }
    g_ptr_array_add(starts, NULL);
    return starts;
}

static void search_one(model *m, const trial *call)
{
    g_autoptr(GPtrArray) starts = starts_for(&m->times, call->bytes);
    g_autoptr(GPtrArray) ranking = search_from(m->net, trial_shape(call), facts_of(trial_collective(call))->families,
                                               number_neighbours, (const char *const *)starts->pdata);
    for (guint i = 0; i < MIN(choose_finalists(ranking), KEPT_OF_A_SEARCH); i++) {
        const proposal *each = ranking->pdata[i];
        add_row(&m->times, call->bytes, each->name, each->time);
    }
}

static void consult_model(timings *t, int64_t bytes, const char *const *names)
{
    g_autofree trial *call = variant_trial(&t->study->variant, t->ranks, bytes);
    if (!names)
        search_one((model *)t, call);
    for (; names && *names; names++)
        estimate_one((model *)t, call, *names);
}

static bool wins_at_a_studied_size(const timings *t, const char *name)
{
    for (guint i = 0; i < t->sizes->len; i++) {
        const result *best = timings_best(t, size_at(t->sizes, i), true);
        if (best && g_str_equal(best->algorithm, name))
            return true;
    }
    return false;
}

/* The study has checked its own winners. Another is proved at the first size that it was chosen for. */
static bool is_right(const model *m, const size_rule *rule)
{
    const timings *t = &m->times;
    if (!rule->name || wins_at_a_studied_size(t, rule->name))
        return true;
    int64_t bytes = MAX(rule->from, size_at(t->sizes, 0));
    g_autofree trial *call = variant_trial(&t->study->variant, t->ranks, bytes);
    schedule *steps = steps_of_all(m, call, rule->name);
    reason why;
    bool is_proved = steps && schedule_prove(steps, &why);
    schedule_free(steps);
    return is_proved;
}

/* For a run of the study's sizes. The next starts at its last. */
typedef struct {
    const timings *times;
    const repertoire *from;
    GArray *sizes;
    bool is_answered;
    GArray *rules;
} question;

typedef struct {
    int64_t from;
    char name[MAX_NAME_LENGTH]; /* empty for the library */
} written_rule;

static void write_rules(fabric *net, const trial *t, const void *data, FILE *answer)
{
    (void)t;
    const question *asked = data;
    if (!net->exact || !net->playable)
        return;
    model m = {*asked->times, net};
    m.times.sizes = asked->sizes;
    m.times.searched = g_array_copy(asked->sizes);
    m.times.stand_in = consult_model;
    g_autoptr(GArray) rules = size_rules_build(&m.times, asked->from);
    for (guint i = 0; i < rules->len; i++)
        if (!is_right(&m, &g_array_index(rules, size_rule, i)))
            return;
    for (guint i = 0; i < rules->len; i++) {
        const size_rule *each = &g_array_index(rules, size_rule, i);
        written_rule written = {each->from};
        g_strlcpy(written.name, each->name ? each->name : "", sizeof written.name);
        fwrite(&written, sizeof written, 1, answer);
    }
}

static void read_rules(FILE *answer, const char *cause, void *user)
{
    (void)cause;
    question *asked = user;
    asked->is_answered = true;
    for (written_rule each; answer && fread(&each, sizeof each, 1, answer) == 1;)
        g_array_append_vals(asked->rules, &(size_rule){each.from, *each.name ? g_intern_string(each.name) : NULL}, 1);
}

static bool has_only_schedules(const timings *t)
{
    for (guint i = 0; i < t->sizes->len; i++) {
        const result *best = timings_best(t, size_at(t->sizes, i), true);
        choice chosen;
        if (!best || !is_schedule(t, best->algorithm, &chosen))
            return false;
    }
    return true;
}

static void question_free(void *item)
{
    question *asked = item;
    g_array_unref(asked->sizes);
    g_array_unref(asked->rules);
    g_free(asked);
}

/* A gap that needs searches ends a run, so that such gaps are filled side by side. */
static GPtrArray *questions_of(const timings *t, const repertoire *from)
{
    enum { NARROW_GAP = 2 };
    GPtrArray *questions = g_ptr_array_new_with_free_func(question_free);
    const int64_t *sizes = (const int64_t *)t->sizes->data;
    for (guint first = 0, last = 0; last < t->sizes->len; last++) {
        if (last + 1 < t->sizes->len && (last == 0 || sizes[last] <= NARROW_GAP * sizes[last - 1]))
            continue;
        question asked = {t, from, g_array_new(false, false, sizeof(int64_t)),
                          .rules = g_array_new(false, false, sizeof(size_rule))};
        g_array_append_vals(asked.sizes, sizes + first, last + 1 - first);
        g_ptr_array_add(questions, g_memdup2(&asked, sizeof asked));
        first = last;
    }
    return questions;
}

/* The run's rules take over from its first size. */
static void append_run(GArray *rules, const question *asked)
{
    int64_t start = rules->len == 0 ? 0 : size_at(asked->sizes, 0);
    for (guint i = 0; i < asked->rules->len; i++) {
        size_rule next = g_array_index(asked->rules, size_rule, i);
        next.from = MAX(next.from, start);
        while (rules->len > 0 && g_array_index(rules, size_rule, rules->len - 1).from >= next.from)
            g_array_set_size(rules, rules->len - 1);
        if (rules->len == 0 || g_array_index(rules, size_rule, rules->len - 1).name != next.name)
            g_array_append_val(rules, next);
    }
}

GArray *modelled_rules(timings *t, const repertoire *from)
{
    timings_search(t, t->sizes);
    if (t->error || from->one_for_all_sizes || t->study->arrival.law != TOGETHER || !has_only_schedules(t))
        return NULL;
    g_autoptr(GArray) rules = g_array_new(false, false, sizeof(size_rule));
    g_autoptr(GPtrArray) questions = questions_of(t, from);
    g_autoptr(testbed) bed = testbed_new(t->study, t->ranks, NULL, &t->error);
    if (!bed)
        return NULL;
    g_autofree trial *any = testbed_trial(bed, size_at(t->sizes, 0));
    any->timeout_s = 0; /* the searches stop by their count of work */
    for (guint i = 0; i < questions->len; i++)
        bed->backend->ask_model(bed->backend, any, i, write_rules, questions->pdata[i], read_rules,
                                questions->pdata[i]);
    for (guint i = 0; i < questions->len; i++) {
        const question *asked = questions->pdata[i];
        while (!asked->is_answered && bed->backend->wait(bed->backend, &t->error))
            continue;
        if (asked->rules->len == 0)
            return NULL;
        append_run(rules, asked);
    }
    return g_steal_pointer(&rules);
}
