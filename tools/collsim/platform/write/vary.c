/* The figures that are settings. */
#include "platform/write/vary.h"

#include "platform/derive/costs.h"
#include "platform/derive/link_groups.h"
#include "platform/read/settings.h"
#include "platform/write/draft.h"
#include "support/problem.h"

static const char *const local_keys[] = {"collsim/local-send", "collsim/local-receive"};

machine *machine_varied(const machine *m, figure_editor *edit, figure_change *change, GError **error)
{
    g_autoptr(machine) draft = draft_reread(m, error);
    return draft && edit(draft, change, error) ? draft_reread(draft, error) : NULL;
}

static bool needs_default_model(const figure_change *change, GError **error)
{
    return change->model == MODEL_DEFAULT || bad_input(error, "stock SMPI has no such figure; leave out --model stock");
}

/* A table of overheads, changed. `silence` is what a piece of zeros stands for, unless all are zeros. */
static char *changed_overheads(const by_size *table, double silence, figure_change *change)
{
    bool says_something = false;
    for (int i = 0; i < table->count; i++)
        says_something |= table->at[i].base != 0 || table->at[i].per_byte != 0;
    GString *pieces = g_string_new(NULL);
    for (const size_piece *piece = table->at; piece < table->at + table->count; piece++) {
        bool is_silent = says_something && piece->base == 0 && piece->per_byte == 0;
        double base = figure_changed(change, is_silent ? silence : piece->base);
        if (piece->per_byte != 0) /* no single value is then the platform's own */
            figure_changed(change, piece->base + piece->per_byte);
        if (change->is_factor || piece == table->at)
            g_string_append_printf(pieces, "%s%.0f:" FIGURE_FORMAT ":" FIGURE_FORMAT, pieces->len ? ";" : "",
                                   change->is_factor ? fmax(piece->above, 0) : 0, base,
                                   change->is_factor ? piece->per_byte * change->value : 0);
    }
    return g_string_free(pieces, false);
}

static by_size flat_table(double value) { return (by_size){1, {{.base = value}}}; }

static double silent_overhead(const figure_change *change)
{
    return change->model == MODEL_DEFAULT ? DEFAULT_OVERHEAD_S[BETWEEN_HOSTS] : 0;
}

static void change_overheads(machine *draft, const char *key, const by_size *table, double silence,
                             figure_change *change)
{
    g_autofree char *text = changed_overheads(table, silence, change);
    draft_set_setting(draft, key, text);
}

static void change_hosts_overheads(machine *draft, element *parent, figure_change *change)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        if (element_is(e, "prop") && g_strv_contains(overhead_keys, element_value(e, "id"))) {
            by_size table;
            by_size_parse(element_value(e, "value"), &table);
            g_autofree char *text = changed_overheads(&table, silent_overhead(change), change);
            element_set(draft->doc, e, "value", text);
        }
        change_hosts_overheads(draft, e, change);
    }
}

static const by_size *stated_send(const machine_costs *costs)
{
    return costs->send.count > 0 ? &costs->send : &costs->blocking_send;
}

/* With `all`, also those that follow the platform's other overheads. */
static void change_local_overheads(machine *draft, const machine_costs *costs, bool all, figure_change *change)
{
    const by_size *own[] = {&costs->local_send, &costs->local_receive},
                  *general[] = {stated_send(costs), &costs->receive};
    by_size usual = flat_table(DEFAULT_OVERHEAD_S[WITHIN_HOST]);
    for (int i = 0; i < (int)G_N_ELEMENTS(own); i++)
        if (own[i]->count > 0)
            change_overheads(draft, local_keys[i], own[i], 0, change);
        else if (all || general[i]->count == 0)
            change_overheads(draft, local_keys[i], general[i]->count > 0 ? general[i] : &usual,
                             DEFAULT_OVERHEAD_S[WITHIN_HOST], change);
}

bool vary_overhead(machine *draft, figure_change *change, GError **error)
{
    (void)error;
    g_autofree machine_costs *costs = machine_costs_new(draft, change->model, 0);
    const by_size *tables[] = {&costs->blocking_send, &costs->send, &costs->receive};
    by_size usual = flat_table(silent_overhead(change));
    element *outermost = ((zone *)draft->zones->pdata[0])->source;
    figure_change before_hosts = *change;
    change_hosts_overheads(draft, outermost, change);
    bool hosts_have_own = before_hosts.least != change->least;
    for (int i = 0; overhead_keys[i]; i++) {
        /* Under the default model, one kind of send serves for the other. */
        bool borrows = change->model == MODEL_DEFAULT && tables[i] != &costs->receive && stated_send(costs)->count > 0;
        if (tables[i]->count > 0 || !borrows)
            change_overheads(draft, overhead_keys[i], tables[i]->count > 0 ? tables[i] : &usual,
                             silent_overhead(change), change);
    }
    /* A local key would hide the hosts' own, which hold inside them too. */
    if (change->model == MODEL_DEFAULT && (!hosts_have_own || costs->local_send.count + costs->local_receive.count > 0))
        change_local_overheads(draft, costs, false, change);
    return true;
}

bool vary_local_overhead(machine *draft, figure_change *change, GError **error)
{
    g_autofree machine_costs *costs = machine_costs_new(draft, change->model, 0);
    change_local_overheads(draft, costs, true, change);
    return needs_default_model(change, error);
}

bool vary_reduce_rate(machine *draft, figure_change *change, GError **error)
{
    g_autofree machine_costs *costs = machine_costs_new(draft, change->model, 0);
    by_size usual = {2, {{0, DEFAULT_REDUCE_RATE_IN_CACHE}, {DEFAULT_CACHE_BYTES, DEFAULT_REDUCE_RATE_OUT_OF_CACHE}}};
    const by_size *table = costs->reduce_rate.count > 0 ? &costs->reduce_rate : &usual;
    g_autoptr(GString) pieces = g_string_new(NULL);
    for (int i = 0; i < table->count; i++)
        g_string_append_printf(pieces, "%s%.0f:" FIGURE_FORMAT "Bps", i > 0 ? ";" : "", fmax(table->at[i].above, 0),
                               figure_changed(change, table->at[i].base));
    draft_set_setting(draft, "collsim/reduce-rate", pieces->str);
    return change->model == MODEL_DEFAULT ||
           bad_input(error, "arithmetic is free in stock SMPI; add a --reduce-rate to start from");
}

bool vary_memory_rate(machine *draft, figure_change *change, GError **error)
{
    g_autofree machine_costs *costs = machine_costs_new(draft, change->model, 0);
    g_autoptr(GArray) groups = machine_link_groups(draft);
    double loopback = settings_number(draft->settings, "network/loopback-bw");
    for (guint i = 0; i < groups->len; i++) {
        const link_group *group = &g_array_index(groups, link_group, i);
        if (group->role == LOOPBACK_LINKS)
            loopback = fmax(loopback, element_number(group->source, group->bandwidth));
    }
    g_autofree char *text =
        g_strdup_printf(FIGURE_FORMAT "Bps", figure_changed(change, costs_memory_bandwidth(costs, loopback)));
    draft_set_setting(draft, "collsim/memory-rate", text);
    return needs_default_model(change, error);
}

bool vary_eager_limit(machine *draft, figure_change *change, GError **error)
{
    (void)error;
    double limit =
        fmin(round(figure_changed(change, settings_number(draft->settings, "smpi/async-small-thresh"))), G_MAXINT);
    g_autofree char *text = g_strdup_printf("%.0f", limit);
    if (limit > settings_number(draft->settings, "smpi/send-is-detached-thresh")) /* SimGrid refuses that order */
        draft_set_setting(draft, "smpi/send-is-detached-thresh", text);
    draft_set_setting(draft, "smpi/async-small-thresh", text);
    return true;
}
