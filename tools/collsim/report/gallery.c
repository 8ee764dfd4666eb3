#include "report/gallery.h"

#include "backend/simulator.h"
#include "report/phases.h"
#include "support/memfile.h"
#include "support/problem.h"

enum { RANKS_IN_AN_EXCERPT = 256, SIMULATION_TIMEOUT_S = 60 };
static const int64_t SPARE_MEMORY = (int64_t)2 << 30;

static call_pattern *simulate_pattern(const gallery *g, const pick *which, GError **error)
{
    const level_map *map = g->map;
    const result *known = g->known_trace ? g->known_trace->row : NULL;
    if (known && known->ranks == which->call.ranks && g_str_equal(known->algorithm, which->name) &&
        known->bytes == which->bytes)
        return pattern_of_trace(g->known_trace, map);
    g_autofree char *hosts = placement_hostfile(&map->placement, map->machine);
    study s = {.machine = (machine *)map->machine,
               .costs = (machine_costs *)map->costs,
               .placement.hostfile = memfile_new(hosts, error),
               .variant = g->variant ? *g->variant : variant_usual(which->call.collective),
               .open_backend = simulator_open,
               .jobs = 1,
               .timeout = SIMULATION_TIMEOUT_S,
               .memory = simulator_base_memory(which->call.ranks) + SPARE_MEMORY};
    if (!s.placement.hostfile)
        return NULL;
    trace *t = trace_take(&s, which->call.ranks, which->bytes, which->name, TRACE_PLAYED, error);
    bool ran = t && (result_is_ok(t->row) || failure(error, "%s", t->row->reason));
    call_pattern *found = ran ? pattern_of_trace(t, map) : NULL;
    g_clear_pointer(&t, trace_free);
    memfile_free(s.placement.hostfile);
    return found;
}

/* The same algorithm on the first ranks only. */
static bool add_excerpt(page *p, const level_map *map, const choice *chosen, call_shape call, GError **error)
{
    placement first = {MIN(call.ranks, RANKS_IN_AN_EXCERPT), map->placement.host_of_rank};
    g_autoptr(level_map) part = level_map_new(map->machine, map->costs, &first, error);
    if (!part)
        return false;
    call.ranks = first.ranks;
    call.root %= first.ranks;
    reason why;
    g_autofree call_pattern *pattern =
        choice_serves(chosen, part->layout, call, &why) ? pattern_of_schedule(chosen, part, call) : NULL;
    if (!pattern)
        return failure(error, "it has too many messages");
    page_add(p,
             "<p class=\"aside\">It has too many messages to count, so this is the same on the first %d ranks.</p>\n",
             first.ranks);
    page_phases(p, pattern, part);
    return true;
}

static bool add_drawing(page *p, const gallery *g, const pick *which, GError **error)
{
    choice chosen;
    reason why;
    g_autofree call_pattern *pattern = NULL;
    if (choice_parse(which->call.collective, which->name, &chosen, &why) && chosen.algorithm->schedule) {
        if (!choice_serves(&chosen, g->map->layout, which->call, &why))
            return failure(error, "%s", why.text);
        if (!(pattern = pattern_of_schedule(&chosen, g->map, which->call)))
            return add_excerpt(p, g->map, &chosen, which->call, error);
    } else if (g_str_equal(which->name, LIBRARY_ALGORITHM)) {
        return failure(error, "a real MPI library does not tell what it sends");
    } else if (kind_of_name(which->name) == PLUGIN) {
        return failure(error, PLUGINS_ARE_NOT_RUN);
    } else if (!g->may_simulate) {
        return failure(error, "only a simulation shows its messages, and --no-timeline rules that out");
    } else if (!(pattern = simulate_pattern(g, which, error))) {
        return false;
    }
    page_phases(p, pattern, g->map);
    return true;
}

void page_gallery(page *p, const gallery *g, const GPtrArray *picks)
{
    if (picks->len == 0 || g->map->ranks.groups == 1)
        return;
    page_add(p, "<p class=\"aside\">%s</p>\n", PHASES_LEGEND);
    for (guint i = 0; i < picks->len; i++) {
        const pick *each = picks->pdata[i];
        g_autofree char *title = pick_title(picks, each);
        page_add(p, "<h3>%s: <code>%s</code></h3>\n", title, each->name);
        if (g->with_words)
            page_add(p, "<p>%s</p>\n", each->words);
        g_autoptr(GError) error = NULL;
        if (!add_drawing(p, g, each, &error))
            page_add(p, "<p class=\"aside\">It is not drawn: %s.</p>\n", error->message);
        page_explain_terms(p);
    }
}
