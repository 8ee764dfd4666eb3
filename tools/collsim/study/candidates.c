#include "study/candidates.h"

#include "collectives/facts.h"
#include "measure/plugin.h"
#include "model/bound.h"
#include "model/floor.h"
#include "model/floor_arrival.h"
#include "search/neighbours.h"
#include "search/strategy.h"
#include "support/problem.h"

#include <math.h>
#include <string.h>

static bool is_glob(const char *pattern) { return strpbrk(pattern, "*?") != NULL; }

/* A family is selected by its name, or by a glob that its full names could match, such as mixed:*. */
static bool selects(const char *pattern, const char *name)
{
    g_autofree char *with_parameters = g_strconcat(name, ":", NULL);
    return g_pattern_match_simple(pattern, name) ||
           (is_glob(pattern) && g_pattern_match_simple(pattern, with_parameters));
}

static bool selected(const study *s, const char *name)
{
    for (char **pattern = s->algorithms; pattern && *pattern; pattern++)
        if (selects(*pattern, name))
            return true;
    return !s->algorithms;
}

static bool runs_builtin(const study *s, const builtin *each)
{
    return !s->without_builtins && selected(s, each->name);
}

static bool named(const study *s, const char *name)
{
    return s->algorithms && g_strv_contains((const char *const *)s->algorithms, name);
}

static const char *plugin_name(const study *s, guint index) { return ((const plugin *)s->plugins->pdata[index])->name; }

static bool check_pattern(const study *s, const char *pattern, GError **error)
{
    const collective *which = s->variant.collective;
    for (guint i = 0; i < s->plugins->len; i++)
        if (selects(pattern, plugin_name(s, i)))
            return true;
    if (s->on_machine && which->call_mpi && selects(pattern, LIBRARY_ALGORITHM))
        return true;
    if (s->on_machine && g_str_has_prefix(pattern, BUILTIN_PREFIX))
        return bad_input(error, "'%s' is only simulated; on a real machine, the MPI's own choice is " LIBRARY_ALGORITHM,
                         pattern);
    if (!s->on_machine && g_str_equal(pattern, LIBRARY_ALGORITHM))
        return bad_input(error, LIBRARY_ALGORITHM
                         " is a real MPI's own choice; add -- LAUNCHER, or give one such as smpi:ompi");
    for (const builtin *each = facts_of(which)->builtins.rows; each && each->name && !s->on_machine; each++)
        if (selects(pattern, each->name))
            return true;
    for (const algorithm *family = which->algorithms; family->name; family++)
        if (selects(pattern, family->name))
            return true;
    if (is_glob(pattern) || kind_of_name(pattern) == MPI_LIBRARY)
        return bad_input(error, "no %s algorithm matches '%s'; `collsim list` shows them", which->name, pattern);
    choice chosen;
    reason why;
    return choice_parse(which, pattern, &chosen, &why) || bad_input(error, "%s", why.text);
}

bool candidates_check(const study *s, GError **error)
{
    for (char **pattern = s->algorithms; pattern && *pattern; pattern++)
        if (!check_pattern(s, *pattern, error))
            return false;
    return true;
}

/* A name that comes again keeps its place and wave, unless the user gave it. */
static candidate *nominate(GArray *list, const char *name, wave when, bool by_name)
{
    guint index = 0;
    while (index < list->len && !g_str_equal(g_array_index(list, candidate, index).name, name))
        index++;
    if (index == list->len) {
        candidate added = {.wave = when};
        g_strlcpy(added.name, name, sizeof added.name);
        g_array_append_val(list, added);
    }
    candidate *c = &g_array_index(list, candidate, index);
    c->named |= by_name;
    c->wave = c->named ? FIRST_WAVE : c->wave;
    return c;
}

static candidate *nominate_builtin(GArray *list, const study *s, const builtin *each)
{
    wave when = each->traits & SELECTOR ? FIRST_WAVE : builtin_floods(each) ? COSTLY_WAVE : LIKELY_WAVE;
    return nominate(list, each->name, when, named(s, each->name));
}

GArray *candidates_given(const study *s, const builtin_set *builtins)
{
    GArray *list = g_array_new(false, false, sizeof(candidate));
    for (const builtin *each = builtins->rows; each && each->name; each++)
        if (s->on_machine || runs_builtin(s, each))
            nominate_builtin(list, s, each);
    for (guint i = 0; s->plugins && i < s->plugins->len; i++)
        nominate(list, plugin_name(s, i), FIRST_WAVE, true);
    return list;
}

/* A shortlist as it is drawn up. */
typedef struct {
    const study *study;
    fabric *net;
    call_shape call;
    int64_t bytes;
    GArray *list;
    const trial *skewed; /* NULL if ranks start together */
} draft;

static void nominate_in_full(const draft *d, const char *name, wave when, bool by_name)
{
    choice chosen;
    reason why;
    char full[MAX_NAME_LENGTH];
    if (!choice_parse(d->call.collective, name, &chosen, &why))
        return;
    choice_name(&chosen, full);
    nominate(d->list, full, when, by_name);
}

static bool is_wanted(const study *s, const algorithm *family)
{
    return selected(s, family->name) && (s->algorithms || !family->on_request);
}

static void take_guess(void *user, wave when, const char *name)
{
    const draft *d = user;
    g_autofree char *family = g_strndup(name, strcspn(name, ":"));
    if (selected(d->study, family))
        nominate_in_full(d, name, when, named(d->study, family));
}

/* Each family that was asked for has its best in the results, or if it was not searched its default.
 * One that cannot serve is reported only to a user who selected it. */
static void nominate_family(const draft *d, const algorithm *family, const GPtrArray *ranking)
{
    bool by_name = named(d->study, family->name);
    for (guint i = 0; i < ranking->len; i++) {
        const proposal *each = ranking->pdata[i];
        if (each->chosen.algorithm == family && isfinite(each->score)) {
            nominate(d->list, each->name, COSTLY_WAVE, by_name);
            return;
        }
    }
    choice plain;
    reason why;
    if (d->study->algorithms || (choice_parse(d->call.collective, family->name, &plain, &why) &&
                                 choice_serves(&plain, d->net->layout, d->call, &why)))
        nominate_in_full(d, family->name, COSTLY_WAVE, by_name);
}

/* Gives the search's ranking. */
static GPtrArray *nominate_finalists(const draft *d, const collective_facts *facts, const trial *skewed,
                                     uint64_t searched)
{
    GPtrArray *ranking = searched ? search_run(d->net, d->call, skewed, facts->families, number_neighbours, searched)
                                  : g_ptr_array_new();
    for (guint i = 0, count = choose_finalists(ranking); i < count; i++)
        nominate(d->list, ((const proposal *)ranking->pdata[i])->name, i == 0 ? FIRST_WAVE : LIKELY_WAVE, false);
    return ranking;
}

static void nominate_own(draft *d, const collective_facts *facts)
{
    const study *s = d->study;
    for (char **pattern = s->algorithms; pattern && *pattern; pattern++)
        if (strchr(*pattern, '='))
            nominate_in_full(d, *pattern, FIRST_WAVE, true);
    guesser g = {d->net->layout, d->bytes, s->variant.load.law != CONSTANT, take_guess, d};
    if (facts->guess)
        facts->guess(&g);

    const algorithm *families = d->call.collective->algorithms;
    uint64_t searched = 0;
    for (int row = 0; families[row].name; row++)
        if (families[row].schedule && is_wanted(s, &families[row]))
            searched |= (uint64_t)1 << row;
    g_autoptr(GPtrArray) ranking = nominate_finalists(d, facts, d->skewed, searched);
    /* Skew must be shown to unseat those that are best without it. */
    if (d->skewed)
        g_ptr_array_unref(nominate_finalists(d, facts, NULL, searched));
    for (const algorithm *family = families; family->name; family++)
        if (is_wanted(s, family))
            nominate_family(d, family, ranking);
}

/* The part that all blobs share need not travel. */
static double floor_of_trial(fabric *net, const trial *t, const collective_facts *facts)
{
    call_shape call = trial_shape(t);
    g_autofree int64_t *starts = t->shared_bytes > 0 ? g_new(int64_t, t->start_count) : NULL;
    for (int64_t i = 0; starts && i < t->start_count; i++)
        starts[i] = call.starts[i] - i * t->shared_bytes;
    call.starts = starts ? starts : call.starts;
    double together_s = fmax(floor_of_call(net, &call), facts->own_floor ? facts->own_floor(net, &call) : 0);
    return t->arrival_count > 0 ? floor_with_arrivals(net, &call, t, together_s) : together_s;
}

void shortlist_write(fabric *net, const trial *t, const void *data, FILE *answer)
{
    const collective_facts *facts = facts_of(trial_collective(t));
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(candidate));
    draft d = {data, net, trial_shape(t), t->bytes, list, t->arrival_count > 0 ? t : NULL};
    for (const builtin *each = facts->builtins.rows; each && each->name; each++)
        if (runs_builtin(d.study, each))
            nominate_builtin(list, d.study, each)->bound_s =
                fmax(0, bound_of_builtin(net, each, d.call) - trial_mean_last_arrival(t));
    nominate_own(&d, facts);
    double floor_s = floor_of_trial(net, t, facts);
    fwrite(&floor_s, sizeof floor_s, 1, answer);
    fwrite(list->data, sizeof(candidate), list->len, answer);
}

shortlist shortlist_read(FILE *answer)
{
    shortlist read = {.candidates = g_array_new(false, false, sizeof(candidate))};
    bool has_floor = fread(&read.floor_s, sizeof read.floor_s, 1, answer) == 1;
    for (candidate next; has_floor && fread(&next, sizeof next, 1, answer) == 1;)
        g_array_append_val(read.candidates, next);
    return read;
}
