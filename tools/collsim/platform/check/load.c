#include "platform/check/load.h"

#include "platform/check/query.h"
#include "platform/read/model.h"
#include "platform/read/settings.h"

enum { ERRORS_SHOWN = 10 };
/* SimGrid's time to load is cubic in a Floyd zone, and quadratic in a Full zone or a fat tree. These take a second. */
enum { MOST_POINTS_FOR_A_TRIAL = 8192, MOST_FLOYD_HOSTS_FOR_A_TRIAL = 1000 };

static bool loads_quickly(const machine *m)
{
    for (guint i = 0; i < m->zones->len; i++) {
        const zone *z = m->zones->pdata[i];
        if (z->routing == ROUTING_FLOYD && !z->has_zones && z->host_count > MOST_FLOYD_HOSTS_FOR_A_TRIAL)
            return false;
    }
    return m->points->len <= MOST_POINTS_FOR_A_TRIAL;
}

static machine *load(const char *path, bool is_thorough, GError **error)
{
    g_autoptr(findings) found = findings_new();
    g_autoptr(machine) m = machine_read(path, found);
    findings_print_notes(found);
    if (!findings_are_clear(found, is_thorough ? G_MAXINT : ERRORS_SHOWN, error))
        return NULL;
    bool wants_trial = is_thorough || m->needs_trial || settings_need_trial(m->settings);
    if (wants_trial && loads_quickly(m) && !machine_try_in_simgrid(m, NULL, error))
        return NULL;
    return g_steal_pointer(&m);
}

machine *machine_load(const char *path, GError **error) { return load(path, false, error); }

machine *machine_check(const char *path, GError **error) { return load(path, true, error); }

bool machine_check_settings(const machine *m, char **settings, GError **error)
{
    return !settings || machine_try_in_simgrid(m, settings, error);
}
