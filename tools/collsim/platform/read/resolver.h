/* Finds what the names in routes, host links and traces refer to, and reports those that refer to nothing. */
#ifndef COLLSIM_PLATFORM_READ_RESOLVER_H
#define COLLSIM_PLATFORM_READ_RESOLVER_H

#include "platform/read/model.h"

typedef struct {
    machine *m;
    findings *found;
    bool names_are_missing; /* through an earlier error, so a name that is not found may be right */
    GHashTable *traces;
} resolver;

/* `name` is that of an attribute. They respell its value as SimGrid needs it, and give -1 or NULL for an unknown one.
 */
int resolve_point(const resolver *r, element *e, const char *name, bool wants_zone);
const element *resolve_link(const resolver *r, element *e, const char *name);

/* Suggests the nearest of the `known` names. */
void report_unknown(const resolver *r, const element *e, const char *name, const char *noun, GHashTable *known);

static inline bool link_is_split(const element *link)
{
    return g_str_equal(element_value(link, "sharing_policy"), "SPLITDUPLEX");
}
static inline bool link_is_wireless(const element *link)
{
    return g_str_equal(element_value(link, "sharing_policy"), "WIFI");
}

#endif
