#include "simgrid/builtins.h"

#include "measure/trial.h"

#include <math.h>
#include <simgrid/forward.h> /* config.h needs it */
#include <string.h>
#include <xbt/config.h>

/* SimGrid solves for all p² flows as each one ends, which costs p⁴. This is the longest that it was seen to take. */
static const double ALL_TO_ALL_EFFORT_S = 120, ALL_TO_ALL_EFFORT_RANKS = 192;

/* So many at once are never refused. */
enum { USUAL_MESSAGES_A_RANK = 16 };

const builtin *builtin_find(const builtin_set *set, const char *name)
{
    for (const builtin *each = set->rows; each && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

int64_t builtin_most_messages(int ranks, double effort_s)
{
    double flows = pow(ALL_TO_ALL_EFFORT_RANKS, 2) * sqrt(effort_s / ALL_TO_ALL_EFFORT_S);
    return (int64_t)fmax(flows, (double)USUAL_MESSAGES_A_RANK * ranks);
}

bool builtin_is_host_aware(const builtin *chosen, int64_t bytes)
{
    return chosen->traits & HOST_AWARE && (chosen->host_aware_below == 0 || bytes < chosen->host_aware_below);
}

bool builtin_changes_setup(const builtin *chosen) { return chosen->traits & SELECTOR; }

/* simgrid::smpi::colls::set_collectives(). SMPI reads its settings only at start-up, unless this is called. */
extern void apply_collective_settings(void) __asm__("_ZN7simgrid4smpi5colls15set_collectivesEv");

void builtin_select(const builtin_set *set, const builtin *chosen)
{
    static const char *previous_setting;
    const char *name = chosen->name + strlen(BUILTIN_PREFIX);
    if (previous_setting)
        sg_cfg_set_string(previous_setting, "");
    sg_cfg_set_string("smpi/coll-selector", chosen->traits & SELECTOR ? name : "default");
    if (set->setting)
        sg_cfg_set_string(set->setting, name);
    previous_setting = set->setting;
    apply_collective_settings();
}
