#include "platform/import/slurm_wiring.h"

#include "platform/import/remarks.h"
#include "support/problem.h"
#include "support/spelling.h"
#include "support/units.h"

static const slurm_group *group_at(const GPtrArray *groups, guint i) { return groups->pdata[i]; }

/* Each group becomes the switch of its own number. */
static bool add_switches(wiring *w, const GPtrArray *groups, name_set *names, GError **error)
{
    for (guint i = 0; i < groups->len; i++) {
        const slurm_group *group = group_at(groups, i);
        int number = names_add(names, group->name);
        if (number != (int)i)
            return bad_input(error, "%s: '%s' is already defined at %s; keep one", group->place, group->name,
                             group_at(groups, number)->place);
        wiring_add_switch(w, group->name);
    }
    return true;
}

/* The LinkSpeed that most hosts have, or failing that any switch's, or 0. */
static double usual_link_speed(const GPtrArray *groups)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(g_double_hash, g_double_equal);
    double usual = 0;
    guint most = 0;
    for (guint i = 0; i < groups->len; i++) {
        const slurm_group *group = group_at(groups, i);
        if (group->link_speed == 0)
            continue;
        guint hosts = group->switches->len ? 0 : group->hosts->len;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, &group->link_speed)) + hosts;
        g_hash_table_insert(votes, (gpointer)&group->link_speed, GUINT_TO_POINTER(count));
        if (usual == 0 || count > most || (count == most && group->link_speed < usual)) {
            usual = group->link_speed;
            most = count;
        }
    }
    return usual;
}

typedef struct {
    double usual_speed, usual_rate;
} speed_scale;

/* Of the cables from a switch down to its children. */
static double rate_below(const slurm_group *group, speed_scale scale)
{
    return group->link_speed > 0 ? scale.usual_rate * group->link_speed / scale.usual_speed : scale.usual_rate;
}

static void join_hosts(wiring *w, const GPtrArray *groups, speed_scale scale)
{
    for (guint i = 0; i < groups->len; i++) {
        const slurm_group *group = group_at(groups, i);
        g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint j = 0; j < group->hosts->len && group->switches->len == 0; j++)
            if (g_hash_table_add(listed, group->hosts->pdata[j]))
                wiring_join_host(w, group->hosts->pdata[j], (int)i, rate_below(group, scale));
    }
    /* scontrol lists all the hosts below an upper switch. Only those that no leaf has can be its own. */
    for (guint i = 0; i < groups->len; i++) {
        const slurm_group *group = group_at(groups, i);
        for (guint j = 0; j < group->hosts->len; j++)
            if (names_find(&w->hosts, group->hosts->pdata[j]) < 0)
                wiring_join_host(w, group->hosts->pdata[j], (int)i, rate_below(group, scale));
    }
}

static bool refuse_child(const slurm_group *group, const char *child, const name_set *names, GError **error)
{
    spelling guess = {.typed = child};
    for (int i = 0; i < names_count(names); i++)
        spelling_offer(&guess, names_at(names, i));
    g_autofree char *advice = spelling_advice(&guess, "define it, or remove it from Switches");
    return bad_input(error, "%s: no line has SwitchName=%.60s; %s", group->place, child, advice);
}

static bool join_switches(wiring *w, const GPtrArray *groups, const name_set *names, speed_scale scale, GError **error)
{
    for (guint i = 0; i < groups->len; i++)
        wiring_switch_at(w, (int)i)->is_top = group_at(groups, i)->switches->len > 0;
    for (guint i = 0; i < groups->len; i++) {
        const slurm_group *group = group_at(groups, i);
        for (guint j = 0; j < group->switches->len; j++) {
            int child = names_find(names, group->switches->pdata[j]);
            if (child < 0)
                return refuse_child(group, group->switches->pdata[j], names, error);
            wiring_join_switches(w, (int)i, child, rate_below(group, scale));
            wiring_switch_at(w, child)->is_top = false;
        }
    }
    return true;
}

/* Puts each run of `run` switches, of those from `first` on, under a new one. Gives the first of the new ones. */
static int add_level(wiring *w, int first, int run, int hosts_each, double rate)
{
    int end = wiring_switch_count(w), above = -1;
    for (int below = first; below < end; below++) {
        if ((below - first) % run == 0) {
            g_autofree char *name = g_strdup_printf("block %d of %d hosts", (below - first) / run + 1, hosts_each);
            above = wiring_add_switch(w, name);
        }
        wiring_join_switches(w, above, below, rate);
    }
    return end;
}

/* Slurm makes larger blocks of neighbours in the file, empty ones included. */
static void join_blocks(wiring *w, const GArray *sizes, double rate)
{
    int first = 0; /* of the highest level so far */
    for (guint i = 1; i < sizes->len && wiring_switch_count(w) - first > 1; i++) {
        int size = g_array_index(sizes, int, i);
        first = add_level(w, first, size / g_array_index(sizes, int, i - 1), size, rate);
    }
    int end = wiring_switch_count(w), top = wiring_add_switch(w, "top");
    wiring_switch_at(w, top)->is_top = true;
    for (int below = first; below < end; below++)
        wiring_join_switches(w, top, below, rate);
}

static void remark_on_rates(const GPtrArray *groups, speed_scale scale, GPtrArray *remarks)
{
    bool speeds_differ = false;
    for (guint i = 0; i < groups->len; i++)
        speeds_differ |= rate_below(group_at(groups, i), scale) != scale.usual_rate;
    g_autofree char *rate = format_bandwidth(scale.usual_rate);
    if (speeds_differ)
        remark(remarks, "assumed: LinkSpeed=%.0f, which has no unit, is %s (--bandwidth), and others in proportion",
               scale.usual_speed, rate);
    else
        remark(remarks, "assumed: each cable carries %s (--bandwidth), since topology.conf gives no rates", rate);
}

wiring *slurm_wiring(const slurm_conf *conf, double rate, GPtrArray *remarks, GError **error)
{
    bool is_tree = conf->switches->len > 0;
    const GPtrArray *groups = is_tree ? conf->switches : conf->blocks;
    speed_scale scale = {usual_link_speed(groups), rate};
    g_autoptr(wiring) w = wiring_new(false);
    g_auto(name_set) names = names_new();
    if (!add_switches(w, groups, &names, error) || !join_switches(w, groups, &names, scale, error))
        return NULL;
    join_hosts(w, groups, scale);
    remark_on_rates(groups, scale, remarks);
    if (!is_tree) {
        join_blocks(w, conf->block_sizes, rate);
        remark(remarks, "assumed: each block is one switch, and each larger size in BlockSizes a level of switches");
    } else if (conf->blocks->len > 0) {
        remark(remarks, "left out: the blocks, since the switches say more of the network");
    }
    return g_steal_pointer(&w);
}
