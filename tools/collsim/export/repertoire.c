#include "export/repertoire.h"

const native *native_find(const repertoire *from, const char *name)
{
    const native *each = from->natives;
    while (each->name && !g_str_equal(each->name, name))
        each++;
    return each;
}

const char *repertoire_model(const timings *t, const repertoire *from, const char *name, int64_t bytes)
{
    if (!name || !from->natives)
        return name;
    const native *it = native_find(from, name);
    call_shape call = variant_shape(&t->study->variant, t->ranks, bytes);
    return native_model(it, &call);
}

double repertoire_time(timings *t, const repertoire *from, const char *name, int64_t bytes, double limit)
{
    const char *model = repertoire_model(t, from, name, bytes);
    return model ? timings_of(t, bytes, model, limit) : INFINITY;
}

static bool is_offered(const repertoire *from, const native *it)
{
    return !it->never_named && (from->commutative || !it->needs_commutative);
}

/* The library may well choose one that a rule may not name, or that is too slow to simulate. If that is the faster, a
 * rule would slow the program. */
static bool library_may_do_better(timings *t, const repertoire *from, int64_t bytes, double seconds)
{
    double limit = seconds / SHARING_COST;
    for (const native *each = from->natives; from->library_may_keep && each->name; each++) {
        if (!is_offered(from, each) && repertoire_time(t, from, each->name, bytes, limit) < limit)
            return true;
        const char *model = repertoire_model(t, from, each->name, bytes);
        if (model && timings_gave_up(t, bytes, model))
            return true;
    }
    return false;
}

/* Side by side is quicker than one by one, but leaves no time to prune by. So it is only for libcoll's schedules. */
static void prepare_models(timings *t, const repertoire *from, int64_t bytes)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    for (const native *each = from->natives; each->name; each++) {
        const char *model = repertoire_model(t, from, each->name, bytes);
        if (model && is_offered(from, each) && kind_of_name(model) == LIBCOLL)
            g_ptr_array_add(models, (char *)model);
    }
    timings_prepare(t, bytes, (const char *const *)models->pdata, (int)models->len);
}

const char *repertoire_winner(timings *t, const repertoire *from, int64_t bytes)
{
    if (!from->natives) {
        const result *row = timings_best(t, bytes, true);
        return row ? row->algorithm : NULL;
    }
    const char *winner = NULL;
    double least = INFINITY;
    prepare_models(t, from, bytes);
    for (const native *each = from->natives; each->name; each++) {
        double seconds = is_offered(from, each) ? repertoire_time(t, from, each->name, bytes, least) : INFINITY;
        if (seconds < least)
            least = seconds, winner = each->name;
    }
    return library_may_do_better(t, from, bytes, least) ? NULL : winner;
}
