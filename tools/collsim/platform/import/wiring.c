#include "platform/import/wiring.h"

#include "platform/read/document.h"

static void clear_switch(gpointer s) { g_free(((wiring_switch *)s)->name); }

wiring *wiring_new(bool lists_every_cable)
{
    wiring *w = g_new(wiring, 1);
    *w = (wiring){.switches = g_array_new(false, false, sizeof(wiring_switch)),
                  .hosts = names_new(),
                  .switch_cables = g_array_new(false, false, sizeof(graph_edge)),
                  .host_cables = g_array_new(false, false, sizeof(host_cable)),
                  .lists_every_cable = lists_every_cable};
    g_array_set_clear_func(w->switches, clear_switch);
    return w;
}

void wiring_free(wiring *w)
{
    g_array_unref(w->switches);
    names_clear(&w->hosts);
    g_array_unref(w->switch_cables);
    g_array_unref(w->host_cables);
    g_free(w);
}

int wiring_add_switch(wiring *w, const char *name)
{
    wiring_switch added = {.name = g_strdup(name)};
    g_array_append_val(w->switches, added);
    return wiring_switch_count(w) - 1;
}

void wiring_join_switches(wiring *w, int a, int b, double rate)
{
    graph_edge cable = {.a = a, .b = b, .rate = rate, .cables = 1, .hops = 1};
    g_array_append_val(w->switch_cables, cable);
}

void wiring_join_host(wiring *w, const char *host, int to_switch, double rate)
{
    host_cable cable = {names_add(&w->hosts, host), to_switch, rate};
    g_array_append_val(w->host_cables, cable);
}

bool is_host_name(const char *name)
{
    size_t length = strlen(name);
    return length > 0 && length <= LONGEST_HOST_NAME && strspn(name, HOST_NAME_LETTERS) == length;
}
