#include "study/candidates.h"

#include "collectives/allreduce/allreduce.h"
#include "model/bound.h"
#include "model/floor.h"
#include "search/search.h"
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

static bool named(const study *s, const char *name)
{
    return s->algorithms && g_strv_contains((const char *const *)s->algorithms, name);
}

static bool check_pattern(const study *s, const char *pattern, GError **error)
{
    const collective *which = s->variant.collective;
    for (guint i = 0; i < s->plugins->len; i++)
        if (selects(pattern, ((const plugin *)s->plugins->pdata[i])->name))
            return true;
    for (const builtin *each = builtins; each->name; each++)
        if (each->collective == which && selects(pattern, each->name))
            return true;
    for (const algorithm *entry = which->algorithms; entry->name; entry++)
        if (selects(pattern, entry->name))
            return true;
    if (is_glob(pattern) || g_str_has_prefix(pattern, BUILTIN_PREFIX))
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

void candidates_builtin(const study *s, GArray *list)
{
    for (const builtin *each = builtins; each->name; each++) {
        if (each->collective != s->variant.collective || !selected(s, each->name))
            continue;
        candidate c = {.builtin = true, .named = named(s, each->name), .wave = LIKELY_WAVE};
        if (each->traits & SELECTOR || c.named)
            c.wave = FIRST_WAVE;
        else if (each->all_to_all_phases)
            c.wave = COSTLY_WAVE;
        g_strlcpy(c.name, each->name, sizeof c.name);
        g_array_append_val(list, c);
    }
}

void candidates_surveyed(const json_t *survey, GArray *list)
{
    for (guint i = 0; i < list->len; i++) {
        candidate *each = &g_array_index(list, candidate, i);
        each->bound = json_number_value(json_object_get(json_object_get(survey, "bounds"), each->name));
    }
    const char *name;
    json_t *entry;
    json_object_foreach (json_object_get(survey, "own"), name, entry) {
        candidate c = {.named = json_is_true(json_object_get(entry, "named")),
                       .wave = (int)json_integer_value(json_object_get(entry, "wave"))};
        g_strlcpy(c.name, name, sizeof c.name);
        g_array_append_val(list, c);
    }
}

static void nominate(json_t *own, const char *name, int wave, bool by_name)
{
    if (!json_object_get(own, name))
        json_object_set_new(own, name, json_pack("{si sb}", "wave", by_name ? FIRST_WAVE : wave, "named", by_name));
}

static void nominate_as_given(json_t *own, const collective *which, const char *name, int wave, bool by_name)
{
    choice chosen;
    reason why;
    char full[MAX_NAME_LENGTH];
    if (choice_parse(which, name, &chosen, &why)) {
        choice_name(&chosen, full);
        nominate(own, full, wave, by_name);
    }
}

static void nominate_finalists(json_t *own, const GPtrArray *ranking)
{
    for (guint i = 0, count = search_finalists(ranking); i < count; i++)
        nominate(own, ((const proposal *)ranking->pdata[i])->name, i == 0 ? FIRST_WAVE : LIKELY_WAVE, false);
}

/* Each family that was asked for has its best in the results, or if it was not searched its default.
 * One that cannot serve is reported only to a user who selected it. */
static void nominate_family(json_t *own, const testbed *bed, call_shape call, const algorithm *entry,
                            const GPtrArray *ranking)
{
    bool by_name = named(bed->study, entry->name);
    for (guint i = 0; i < ranking->len; i++) {
        const proposal *each = ranking->pdata[i];
        if (each->chosen.algorithm == entry && isfinite(each->score)) {
            if (by_name)
                json_object_del(own, each->name);
            nominate(own, each->name, COSTLY_WAVE, by_name);
            return;
        }
    }
    choice plain;
    reason why;
    if (bed->study->algorithms ||
        (choice_parse(call.collective, entry->name, &plain, &why) && choice_serves(&plain, bed->layout, call, &why)))
        nominate_as_given(own, call.collective, entry->name, COSTLY_WAVE, by_name);
}

static G_GNUC_PRINTF(4, 5) void propose(json_t *own, const study *s, int wave, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments), *family = g_strndup(name, strcspn(name, ":"));
    va_end(arguments);
    if (selected(s, family))
        nominate_as_given(own, s->variant.collective, name, wave, named(s, family));
}

/* Direct functions have no cost model. Their parameters come from the mean size alone, and simulation decides. */
static void nominate_uneven(json_t *own, const testbed *bed, int64_t bytes)
{
    enum { MOST_BYTES = 1 << 28, SHORT_BYTES = 2048, MANY_RANKS = 1024 };
    const study *s = bed->study;
    int ranks = bed->layout->ranks, mean = (int)CLAMP(bytes, 1, MOST_BYTES), per_host = ranks / bed->layout->host_count;
    const char *const plain[] = {"flat", "in_node", "balanced", "levels"};
    for (int i = 0; i < COUNT_OF(plain); i++)
        propose(own, s, FIRST_WAVE, "%s", plain[i]);
    propose(own, s, FIRST_WAVE, "deadline:size=%d", MIN(mean, SHORT_BYTES));
    for (int gap = 50; gap > 1 && mean <= SHORT_BYTES; gap /= 3)
        propose(own, s, LIKELY_WAVE, "deadline:size=%d:gap=%d", mean, gap);
    if (s->variant.load.law != CONSTANT)
        propose(own, s, LIKELY_WAVE, "deadline:size=1:direct=%d", 2 * mean);
    propose(own, s, LIKELY_WAVE, "levels:radix=%d-%d", MAX(per_host, 2), MAX(ranks, 2));
    propose(own, s, COSTLY_WAVE, "levels:radix=%d-%d:segment=%d", MAX(per_host, 2), MAX(ranks, 2), 4 * mean);
    for (int radix = 4; radix < ranks && radix <= 64; radix *= ranks > MANY_RANKS ? 4 : 2)
        propose(own, s, COSTLY_WAVE, "knomial:radix=%d", radix);
    if (ranks <= MANY_RANKS) {
        propose(own, s, LIKELY_WAVE, "knomial:radix=%d", MAX(ranks, 2));
        propose(own, s, LIKELY_WAVE, "knomial:radix=%d:direct=1", MAX(ranks, 2));
        propose(own, s, LIKELY_WAVE, "deadline:size=1:direct=1");
        propose(own, s, COSTLY_WAVE, "knomial:radix=2:direct=1");
    }
    for (const algorithm *entry = s->variant.collective->algorithms; entry->name; entry++)
        propose(own, s, COSTLY_WAVE, "%s", entry->name);
}

static json_t *nominate_own(const testbed *bed, call_shape call)
{
    const study *s = bed->study;
    const algorithm *rows = call.collective->algorithms;
    json_t *own = json_object();
    for (char **pattern = s->algorithms; pattern && *pattern; pattern++)
        if (strchr(*pattern, '='))
            nominate_as_given(own, call.collective, *pattern, FIRST_WAVE, true);
    if (variant_is_uneven(&s->variant)) {
        nominate_uneven(own, bed, call.count);
        return own;
    }
    uint64_t families = 0;
    for (int row = 0; rows[row].name; row++)
        families |= (uint64_t)(selected(s, rows[row].name) && (s->algorithms || !rows[row].on_request)) << row;
    if (!families)
        return own;
    g_autoptr(GPtrArray) ranking = search_run(bed->fabric, call, families);
    nominate_finalists(own, ranking);
    for (int row = 0; rows[row].name; row++)
        if (families >> row & 1)
            nominate_family(own, bed, call, &rows[row], ranking);
    return own;
}

static double floor_of(const testbed *bed, call_shape call)
{
    if (call.collective == &allreduce_collective)
        return floor_of_allreduce(bed->fabric, call.count * call.unit);
    const variant *v = &bed->study->variant;
    g_autofree int64_t *bytes = sizes_draw(&v->load, bed->layout->ranks, call.count, v->seed);
    for (int rank = 0; rank < bed->layout->ranks; rank++)
        bytes[rank] -= v->load.shared;
    return floor_of_gather(bed->fabric, call.root, bytes);
}

json_t *survey_point(const job *j)
{
    const testbed *bed = j->context;
    call_shape call = variant_shape(&j->variant, j->bytes);
    json_t *bounds = json_object();
    for (const builtin *each = builtins; each->name; each++)
        if (each->collective == call.collective && selected(bed->study, each->name))
            json_object_set_new(bounds, each->name, json_real(bound_of_builtin(bed->fabric, each, call)));
    return json_pack("{ss sf so so}", "status", "ok", "floor_s", floor_of(bed, call), "bounds", bounds, "own",
                     nominate_own(bed, call));
}
