#include "platform/write/edit_settings.h"

#include "platform/read/settings.h"
#include "platform/write/draft.h"

/* For a loopback that has none, since a factor cannot change zero. `platform generate` gives the same. */
#define USUAL_LOOPBACK_LATENCY "200ns"

static void add_note(GPtrArray *notes, const char *text)
{
    if (notes && !g_ptr_array_find_with_equal_func(notes, text, g_str_equal, NULL))
        g_ptr_array_add(notes, g_strdup(text));
}

/* The factors in force stay so. */
static void read_factors_by_size(machine *m, GPtrArray *notes)
{
    for (factor_kind kind = LATENCY_FACTOR; kind <= BANDWIDTH_FACTOR; kind++) {
        const char *factors = settings_factors(m->settings, kind);
        g_autofree char *pieces = g_strconcat(strchr(factors, ':') ? "" : "0:", factors, NULL);
        draft_set_setting(m, factor_keys[kind].pieces, pieces);
        draft_drop_setting(m, factor_keys[kind].scalar);
    }
    const char *model = settings_value(m->settings, "network/model");
    bool has_parallel_tasks = g_strcmp0(settings_value(m->settings, "host/model"), "ptask_L07") == 0;
    if (!has_parallel_tasks && (g_str_equal(model, "SMPI") || g_str_equal(model, "IB")))
        return;
    if (has_parallel_tasks)
        draft_drop_setting(m, "host/model");
    draft_set_setting(m, "network/model", "SMPI");
    add_note(notes, "the network model is now SMPI, since the platform's has no costs by size");
}

static void drop_own_overheads(element *parent, GPtrArray *notes)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        if (element_is(e, "prop") && g_strv_contains(overhead_keys, element_value(e, "id"))) {
            e->dropped = true;
            add_note(notes, "the hosts' own smpi/os, smpi/ois and smpi/or are removed, since they would hide the fit");
        }
        drop_own_overheads(e, notes);
    }
}

static void add_loopbacks(machine *m, GPtrArray *notes)
{
    g_autofree char *bandwidth = g_strconcat(settings_value(m->settings, "network/loopback-bw"), "Bps", NULL);
    for (guint i = 0; i < m->zones->len; i++) {
        const zone *z = m->zones->pdata[i];
        if (z->is_cluster && element_number(z->source, "loopback_bw") == 0) {
            element_set(m->doc, z->source, "loopback_bw", bandwidth);
            add_note(notes, "clusters that had no loopback now have one, for the messages inside a host");
        }
        if (z->is_cluster && element_number(z->source, "loopback_lat") == 0)
            element_set(m->doc, z->source, "loopback_lat", USUAL_LOOPBACK_LATENCY);
        if (!z->is_cluster && !z->has_zones && settings_number(m->settings, "network/loopback-lat") == 0)
            draft_set_setting(m, "network/loopback-lat", USUAL_LOOPBACK_LATENCY);
    }
}

machine *machine_edited(const machine *m, const settings_edit *edit, GPtrArray *notes, GError **error)
{
    g_autoptr(machine) draft = draft_reread(m, error);
    if (!draft)
        return NULL;
    if (edit->by_size)
        read_factors_by_size(draft, notes);
    if (edit->same_overheads)
        drop_own_overheads(((zone *)draft->zones->pdata[0])->source, notes);
    if (edit->with_loopbacks)
        add_loopbacks(draft, notes);
    for (const char *const *setting = edit->settings; setting && *setting; setting += 2)
        draft_set_setting(draft, setting[0], setting[1]);
    return draft_reread(draft, error);
}
