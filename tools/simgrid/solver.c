/* The default model's two changes to SimGrid's bandwidth solver, in which a flow is a variable and a link a constraint.
 *
 * A flow inside a host gets three more constraints: its sender's copies, its receiver's, and the host's memory.
 *
 * The lazy solver solves again only the constraints that are marked. When a flow starts, it marks the flow's first link
 * and spreads from there, but it does nothing if that link is marked already. The flow's other links then keep their
 * old shares, and carry more than they can. So all of them are marked here. */
#include "simgrid/bindings.h"
#include "simgrid/hook.h"
#include "simgrid/model.h"
#include "simgrid/requests.h"

#include <glib.h>
#include <simgrid/host.h>

typedef struct solver solver;
typedef struct variable variable;
typedef struct constraint constraint;

#define NEW_VARIABLE "_ZN7simgrid6kernel3lmm6System12variable_newEPNS0_8resource6ActionEddm"
#define ENABLE_VARIABLE "_ZN7simgrid6kernel3lmm6System10enable_varEPNS1_8VariableE"

variable *solver_new_variable(solver *self, kernel_action *action, double penalty, double bound,
                              size_t most_constraints) __asm__(NEW_VARIABLE);
void solver_enable_variable(solver *self, variable *flow) __asm__(ENABLE_VARIABLE);

/* These three are only called. */
constraint *solver_new_constraint(solver *self, void *resource, double bandwidth) __asm__(
    "_ZN7simgrid6kernel3lmm6System14constraint_newEPNS0_8resource8ResourceEd");
void solver_constrain(solver *self, constraint *link, variable *flow, double weight, bool always_anew) __asm__(
    "_ZN7simgrid6kernel3lmm6System6expandEPNS1_10ConstraintEPNS1_8VariableEdb");
void solver_set_bound(solver *self, variable *flow,
                      double bound) __asm__("_ZN7simgrid6kernel3lmm6System21update_variable_boundEPNS1_8VariableEd");

typedef enum { RANK_SENDS, RANK_RECEIVES, HOST_MEMORY, LOCAL_LIMITS } local_limit;

static GHashTable *actions; /* by variable */

/* NULL for a host whose way to itself has no link, and so no bandwidth. */
static constraint *constraint_for(solver *self, local_limit limit, const smpi_message *message)
{
    static GHashTable *by_owner[LOCAL_LIMITS];
    sg_host_t host = message->from->host;
    const void *owners[] = {[RANK_SENDS] = message->from, [RANK_RECEIVES] = message->to, [HOST_MEMORY] = host};
    if (!by_owner[limit])
        by_owner[limit] = g_hash_table_new(NULL, NULL);
    constraint *found = g_hash_table_lookup(by_owner[limit], owners[limit]);
    double loopback = found ? 0 : sg_host_get_route_bandwidth(host, host);
    if (loopback > 0) {
        double bandwidth = limit == HOST_MEMORY ? costs_memory_bandwidth(model_costs(), loopback) : loopback;
        found = solver_new_constraint(self, NULL, bandwidth);
        g_hash_table_insert(by_owner[limit], (void *)owners[limit], found);
    }
    return found;
}

static void limit_local_flow(solver *self, variable *flow, const smpi_message *message)
{
    for (local_limit limit = 0; limit < LOCAL_LIMITS; limit++) {
        constraint *shared = constraint_for(self, limit, message);
        if (shared)
            solver_constrain(self, shared, flow, 1, false);
    }
}

static void apply_local_factors(kernel_action *action, const smpi_message *message)
{
    const machine_costs *costs = model_costs();
    message_price price = costs_of_message(costs, (double)message->bytes, WITHIN_HOST);
    if (costs->local_latency_factor.count > 0)
        simgrid_action_set_latency_factor(action, message->from->host, price.latency_factor);
    if (costs->local_bandwidth_factor.count > 0)
        simgrid_action_set_bandwidth_factor(action, price.bandwidth_factor);
}

variable *solver_new_variable(solver *self, kernel_action *action, double penalty, double bound,
                              size_t most_constraints)
{
    FIND_ORIGINAL(solver_new_variable, NEW_VARIABLE);
    if (model_is_stock())
        return original(self, action, penalty, bound, most_constraints);
    const smpi_message *message = requests_message_in_kernel();
    bool is_local = message && locality_of(message) == WITHIN_HOST;
    variable *flow = original(self, action, penalty, bound, most_constraints + (is_local ? LOCAL_LIMITS : 0));
    if (!actions)
        actions = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(actions, flow, action);
    if (is_local) {
        limit_local_flow(self, flow, message);
        apply_local_factors(action, message);
    }
    return flow;
}

void solver_enable_variable(solver *self, variable *flow)
{
    FIND_ORIGINAL(solver_enable_variable, ENABLE_VARIABLE);
    original(self, flow);
    /* Setting a variable's bound, even to what it was, marks each of its constraints. */
    const kernel_action *action = actions ? g_hash_table_lookup(actions, flow) : NULL;
    if (action)
        solver_set_bound(self, flow, simgrid_action_bound(action));
}
