#include "platform/read/resolver.h"

#include "support/spelling.h"
#include "support/text.h"

enum { MOST_ERRORS_WITH_ADVICE = 20 }; /* each searches all the names */

const element *find_link(const machine *m, const char *name)
{
    const element *link = g_hash_table_lookup(m->links, name);
    if (link || !(g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN")))
        return link;
    g_autofree char *whole = g_strndup(name, strrchr(name, '_') - name);
    link = g_hash_table_lookup(m->links, whole);
    return link && link_is_split(link) ? link : NULL;
}

void report_unknown(const resolver *r, const element *e, const char *name, const char *noun, GHashTable *known)
{
    const char *typed = element_value(e, name);
    if (!*typed || r->names_are_missing)
        return;
    spelling guess = {.typed = typed};
    GHashTableIter each;
    g_hash_table_iter_init(&each, known);
    int left = r->found->error_count < MOST_ERRORS_WITH_ADVICE ? MOST_NAMES_TO_COMPARE : 0;
    for (gpointer candidate; left-- > 0 && g_hash_table_iter_next(&each, &candidate, NULL);)
        spelling_offer(&guess, candidate);
    g_autofree char *advice = spelling_advice(&guess, "declare it, or correct the name");
    found_error(r->found, element_place(e, name), "%s of <%s>: there is no %s '%s'; %s", name, e->tag, noun, typed,
                advice);
}

int resolve_point(const resolver *r, element *e, const char *name, bool wants_zone)
{
    const char *noun = wants_zone ? "zone" : "host or router";
    int index = find_point(r->m, element_value(e, name));
    if (index < 0 || !element_find(e, name)) {
        report_unknown(r, e, name, noun, r->m->point_numbers);
        return -1;
    }
    const netpoint *p = point_at(r->m, index);
    if ((p->kind == POINT_ZONE) != wants_zone) {
        found_error(r->found, element_place(e, name),
                    "%s of <%s>: '%s' is not a %s; a <route> joins hosts and routers, and a "
                    "<zoneRoute> joins zones through gateways that are hosts or routers",
                    name, e->tag, p->name, noun);
        return -1;
    }
    element_set(r->m->doc, e, name, p->name);
    return index;
}

/* Whether the name may be one that SimGrid makes up for a link of a cluster, cabinet or peer. */
static bool may_be_generated(const char *name)
{
    return strstr(name, "_link_") || g_str_has_suffix(name, "_backbone") ||
           (g_str_has_prefix(name, "link_") && (g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN")));
}

const element *resolve_link(const resolver *r, element *e, const char *name)
{
    const element *link = find_link(r->m, element_value(e, name));
    if (link)
        return link;
    g_autofree char *plain = text_plain(element_value(e, name));
    link = find_link(r->m, plain);
    if (link)
        element_set(r->m->doc, e, name, plain);
    else if (may_be_generated(plain))
        r->m->needs_trial = true;
    else
        report_unknown(r, e, name, "link", r->m->links);
    return link;
}
