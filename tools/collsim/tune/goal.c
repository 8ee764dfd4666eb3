#include "tune/goal.h"

#include "collectives/facts.h"
#include "study/options.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/units.h"

#define DEFAULT_COLLECTIVES "allreduce,bcast,reduce,allgather,alltoall,barrier"
#define DEFAULT_SIZES "8..1MiB"

enum { MOST_SIZES = 64, MOST_DEFAULT_BUFFER = 4 << 20 };

/* Of all the time in collectives. */
static const double LEAST_MINDED_SHARE = 0.005;

/* Sizes that lie closer than this are tuned as one. */
static const double SAME_SIZE = 1.5;

static wanted_calls *calls_of(goal *g, const collective *which)
{
    for (int i = 0; i < g->calls.count; i++)
        if (g->calls.at[i].collective == which)
            return &g->calls.at[i];
    APPEND(g->calls) = (wanted_calls){which};
    return &g->calls.at[g->calls.count - 1];
}

/* Reductions are timed on doubles. */
static int64_t timed_size(const collective *which, int64_t bytes)
{
    int64_t unit = which->has_operator ? sizeof(double) : 1;
    return which->counts == NO_DATA ? 0 : MAX(divide_up(bytes, unit), 1) * unit;
}

static void want(goal *g, const collective *which, wanted_size added, double same)
{
    wanted_calls *calls = calls_of(g, which);
    added.bytes = timed_size(which, added.bytes);
    for (wanted_size *known = calls->sizes.at; known < calls->sizes.at + calls->sizes.count; known++)
        if (MAX(known->bytes, added.bytes) <= same * MIN(known->bytes, added.bytes)) {
            known->weight += added.weight;
            return;
        }
    APPEND(calls->sizes) = added;
}

bool goal_minds(const goal *g, const profile_row *row)
{
    double all = 0;
    for (int i = 0; i < g->profile.rows.count; i++)
        all += g->profile.rows.at[i].seconds;
    return row->ranks > 1 && row->seconds > LEAST_MINDED_SHARE * all && facts_of(row->collective);
}

static bool read_profile(const char *path, goal *g, GError **error)
{
    reason why;
    guard_input(path);
    if (!(g->has_profile = profile_read(path, &g->profile, &why)))
        return bad_input(error, "--profile: %s", why.text);
    for (const profile_row *row = g->profile.rows.at; row < g->profile.rows.at + g->profile.rows.count; row++)
        if (goal_minds(g, row))
            want(g, row->collective, (wanted_size){row->bytes, row->seconds}, SAME_SIZE);
    return g->calls.count > 0 ||
           bad_input(error, "%s holds no collective call on two or more ranks, so there is nothing to tune", path);
}

static bool want_sizes(goal *g, const char *name, const GArray *sizes, GError **error)
{
    const collective *which;
    if (!parse_collective(name, &which, error))
        return false;
    if (!which->call_mpi)
        return bad_input(error, "--collective %s: MPI has no such call, so no rule can replace it", name);
    for (guint i = 0; i < sizes->len; i++) {
        if (g_array_index(sizes, int64_t, i) > G_MAXINT)
            return bad_input(error, "--sizes: give sizes below 2 GiB");
        want(g, which, (wanted_size){g_array_index(sizes, int64_t, i), 1}, 1);
    }
    return true;
}

static bool read_lists(const tune_request *request, goal *g, GError **error)
{
    g->has_default_sizes = !request->sizes;
    g_autoptr(GArray) sizes = parse_size_list(request->sizes ? request->sizes : DEFAULT_SIZES, error);
    if (!sizes)
        return blame_option(error, "--sizes");
    if (sizes->len > MOST_SIZES)
        return bad_input(error, "--sizes: give at most %d; a rule reaches from one size to the next", MOST_SIZES);
    g_auto(GStrv) names = g_strsplit_set(request->collectives ? request->collectives : DEFAULT_COLLECTIVES, ", ", -1);
    for (char **name = names; *name; name++)
        if (**name && !want_sizes(g, *name, sizes, error))
            return false;
    return g->calls.count > 0 || bad_input(error, "--collective names none; `collsim list` shows them");
}

static int by_bytes(const void *a, const void *b)
{
    return COMPARE(((const wanted_size *)a)->bytes, ((const wanted_size *)b)->bytes);
}

bool goal_read(const tune_request *request, goal *g, GError **error)
{
    if (request->profile && (request->collectives || request->sizes))
        return bad_input(error, "--profile says what to tune; leave out --collective and --sizes");
    if (!(request->profile ? read_profile(request->profile, g, error) : read_lists(request, g, error)))
        return false;
    for (wanted_calls *calls = g->calls.at; calls < g->calls.at + g->calls.count; calls++)
        qsort(calls->sizes.at, calls->sizes.count, sizeof(wanted_size), by_bytes);
    return true;
}

void goal_limit(goal *g, int ranks)
{
    for (wanted_calls *calls = g->calls.at; calls < g->calls.at + g->calls.count && g->has_default_sizes; calls++) {
        const collective *c = calls->collective;
        int64_t blocks = longest_buffer_blocks(c, ranks);
        while (calls->sizes.count > 1 && calls->sizes.at[calls->sizes.count - 1].bytes * blocks > MOST_DEFAULT_BUFFER)
            calls->sizes.count--;
    }
}

void goal_clear(goal *g)
{
    for (int i = 0; i < g->calls.count; i++)
        free(g->calls.at[i].sizes.at);
    free(g->calls.at);
    if (g->has_profile)
        profile_clear(&g->profile);
}
