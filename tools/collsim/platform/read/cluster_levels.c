#include "platform/read/cluster_levels.h"

#include "platform/read/setting_values.h"

enum { DRAGONFLY_LEVELS = 4 };

int cluster_level_count(const zone *z)
{
    return z->shape.kind == SHAPE_FAT_TREE ? z->shape.levels : z->shape.kind == SHAPE_DRAGONFLY ? DRAGONFLY_LEVELS : 1;
}

element *cluster_property(const zone *z, const char *id)
{
    element *last = NULL;
    for (element *e = element_first(z->source); e; e = element_next(e))
        if (element_is(e, "prop") && g_str_equal(element_value(e, "id"), id))
            last = e;
    return last;
}

static double figure_at(const zone *z, const char *id, int level, const char *otherwise)
{
    const element *prop = cluster_property(z, id);
    if (!prop)
        return element_number(z->source, otherwise);
    g_auto(GStrv) figures = g_strsplit(element_value(prop, "value"), ";", -1);
    return g_ascii_strtod(figures[level], NULL);
}

wire cluster_level_link(const zone *z, int level)
{
    return (wire){figure_at(z, LEVEL_LATENCIES, level, "lat"), figure_at(z, LEVEL_BANDWIDTHS, level, "bw")};
}

static void check_property(machine *m, const zone *z, const char *id, setting_kind kind, findings *found)
{
    element *prop = cluster_property(z, id);
    if (!prop)
        return;
    g_auto(GStrv) figures = g_strsplit(element_value(prop, "value"), ";", -1);
    if (z->shape.kind != SHAPE_FAT_TREE && z->shape.kind != SHAPE_DRAGONFLY) {
        found_error(found, prop->at, "%s is only for a <cluster> that is a fat tree or a dragonfly", id);
        return;
    }
    if ((int)g_strv_length(figures) != cluster_level_count(z)) {
        found_error(found, prop->at, "%s needs %d figures between ';', one for each level from the hosts up", id,
                    cluster_level_count(z));
        return;
    }
    for (char **figure = figures; *figure; figure++) {
        g_autoptr(GError) error = NULL;
        char *plain = setting_value_read(kind, NULL, *figure, &error);
        if (!plain) {
            found_error(found, prop->at, "%s: %s", id, error->message);
            return;
        }
        g_free(*figure);
        *figure = plain;
    }
    g_autofree char *value = g_strjoinv(";", figures);
    element_set(m->doc, prop, "value", value);
}

void cluster_levels_check(machine *m, findings *found)
{
    for (guint i = 0; i < m->zones->len; i++) {
        check_property(m, m->zones->pdata[i], LEVEL_BANDWIDTHS, BANDWIDTH, found);
        check_property(m, m->zones->pdata[i], LEVEL_LATENCIES, SECONDS, found);
    }
}
