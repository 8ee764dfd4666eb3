#include "simgrid/candidate.h"

#include "simgrid/communicators.h"
#include "simgrid/events.h"
#include "simgrid/fork_server.h"
#include "simgrid/payload.h"
#include "simgrid/requests.h"

/* An MPI operator gets no argument of its user's, and nor does a hook. */
static const trial *current_trial;
static bool reduces_real_data;

static void reduce_if_real(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    const trial *t = current_trial;
    if (reduces_real_data)
        elements_reduce(in, inout, *count, trial_type(t), trial_op(t));
}

static bool refuse(measurement *verdict, measurement cause)
{
    *verdict = cause;
    return false;
}

/* Builds the schedule once for all ranks. That may show it to be slower than the cutoff. */
static bool load_libcoll(loaded_candidate *c, measurement *verdict)
{
    const server_plan *plan = fork_server_plan();
    const trial *t = c->trial;
    call_shape call = trial_shape(t);
    choice chosen;
    reason why;
    if (!choice_parse(call.collective, t->algorithm, &chosen, &why) ||
        !choice_serves(&chosen, plan->layout, call, &why))
        return refuse(verdict, measurement_of_failure(STATUS_UNSUPPORTED, "%s", why.text));
    c->contexts = NEW_ARRAY(coll_context *, t->ranks);
    if (!chosen.algorithm->schedule)
        return true;
    c->steps = choice_schedule(&chosen, plan->layout, call, ALL_RANKS, t->message_limit);
    for (int draw = 0; draw < trial_draws(t); draw++) {
        c->draw_bounds_s[draw] = plan->lower_bound(plan->context, t, draw, c->steps);
        c->bound_s += c->draw_bounds_s[draw] / trial_draws(t);
    }
    if (t->cutoff_s > 0 && c->bound_s > t->cutoff_s)
        return refuse(verdict, measurement_of_pruning(c->bound_s, "its schedule cannot beat bound_s"));
    return c->steps || refuse(verdict, measurement_of_failure(STATUS_TIMEOUT, "over %lld messages to simulate",
                                                              (long long)t->message_limit));
}

static void give_up_on_flood(void)
{
    fork_server_answer(measurement_of_failure(
        STATUS_TIMEOUT, "its simultaneous messages would take over %g s to simulate; name it to try",
        current_trial->timeout_s));
}

static bool load_builtin(loaded_candidate *c, measurement *verdict)
{
    const trial *t = c->trial;
    const builtin_set *set = fork_server_plan()->builtins_of(trial_collective(t));
    const builtin *chosen = builtin_find(set, t->algorithm);
    if (!chosen)
        return refuse(verdict, measurement_of_failure(STATUS_UNSUPPORTED, "SMPI has no such algorithm"));
    const char *lack = chosen->lacks_room ? chosen->lacks_room(fork_server_plan()->layout) : NULL;
    if (lack)
        return refuse(verdict, measurement_of_failure(STATUS_UNSUPPORTED, "%s", lack));
    c->own_arithmetic = chosen->traits & OWN_ARITHMETIC;
    builtin_select(set, chosen);
    if (!t->exact)
        communicators_build_quickly();
    if (!t->exact && t->timeout_s > 0)
        requests_limit_messages(builtin_most_messages(t->ranks, t->timeout_s), give_up_on_flood);
    return true;
}

static bool load_plugin(loaded_candidate *c, measurement *verdict)
{
    const trial *t = c->trial;
    if (t->purpose != CHECK_EVERY_CALL)
        return refuse(verdict, measurement_of_failure(STATUS_UNSUPPORTED,
                                                      "a plug-in needs real data, which does not fit in --memory"));
    const GPtrArray *plugins = fork_server_plan()->plugins;
    reason why = {"there is none of that name"};
    c->functions = NEW_ARRAY(any_function *, t->ranks);
    for (guint i = 0; plugins && i < plugins->len; i++) {
        const plugin *each = plugins->pdata[i];
        if (g_str_equal(each->name, t->algorithm) && plugin_load(each, t->ranks, c->functions, &why))
            return true;
    }
    return refuse(verdict, measurement_of_failure(STATUS_CRASH, "cannot load it: %s", why.text));
}

bool candidate_load(loaded_candidate *c, const trial *t, measurement *verdict)
{
    *c = (loaded_candidate){.trial = t, .kind = kind_of_name(t->algorithm)};
    current_trial = t;
    MPI_Op_create(reduce_if_real, trial_op(t)->commutative, &c->own_op);
    switch (c->kind) {
    case LIBCOLL:
        return load_libcoll(c, verdict);
    case MPI_LIBRARY:
        return load_builtin(c, verdict);
    default:
        return load_plugin(c, verdict);
    }
}

static MPI_Op operator_for(const loaded_candidate *c, bool real_data)
{
    MPI_Op predefined = trial_op(c->trial)->handle;
    bool needs_predefined = real_data || c->own_arithmetic;
    return needs_predefined && predefined != MPI_OP_NULL ? predefined : c->own_op;
}

static coll_context *context_of(loaded_candidate *c, int rank)
{
    if (!c->contexts[rank]) {
        coll_context *context = c->contexts[rank] = context_new(MPI_COMM_WORLD, fork_server_plan()->layout);
        context->hooks = (coll_hooks){.allocate = payload_allocate,
                                      .release = payload_release,
                                      .observe = c->trial->detailed ? events_observe : NULL,
                                      .shared = c->steps};
        context->direct_hooks.trees = &c->trees;
    }
    return c->contexts[rank];
}

callee candidate_callee(loaded_candidate *c, int rank, bool real_data)
{
    reduces_real_data = real_data;
    return (callee){.context = c->kind == LIBCOLL ? context_of(c, rank) : NULL,
                    .stand_in = c->kind == PLUGIN ? c->functions[rank] : NULL,
                    .comm = MPI_COMM_WORLD,
                    .op = operator_for(c, real_data)};
}
