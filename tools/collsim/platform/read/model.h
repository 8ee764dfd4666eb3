/* What a machine is made of. Private to platform/. */
#ifndef COLLSIM_PLATFORM_READ_MODEL_H
#define COLLSIM_PLATFORM_READ_MODEL_H

#include "platform/read/document.h"
#include "platform/read/schema.h"
#include "platform/read/shape.h"

#define SWITCH_TREE_PROPERTY "switch_tree"

enum { MOST_NAMES_TO_COMPARE = 50000 }; /* when looking for the one that was meant */

/* A <zone> or a <cluster>. It holds either zones, or hosts and routers. */
typedef struct zone {
    element *source;
    const char *name;
    struct zone *parent;
    bool is_cluster, has_zones;
    bool has_supplied_loopback;      /* see machine_supply_loopbacks */
    routing routing;                 /* ROUTING_CLUSTER for a <cluster> too */
    shape shape;                     /* of a <cluster> */
    const element *backbone;         /* of a <zone> */
    int first_host, host_count;      /* with those of the zones inside */
    const struct zone *switch_above; /* in a declared tree, where it is NULL at the top */
    const element *uplink;           /* the <zoneRoute> to that switch */
} zone;

typedef enum { POINT_HOST, POINT_ROUTER, POINT_ZONE } point_kind;

/* SimGrid's word for something that routes join. Hosts, routers and zones share one set of names. */
typedef struct {
    const char *name;
    const element *source;
    zone *in;      /* NULL for the outermost zone */
    zone *as_zone; /* if it is one */
    const element *host_link;
    point_kind kind;
    bool is_wireless; /* a route from it takes a Wi-Fi link */
    int host;         /* -1 if it is none */
} netpoint;

/* One direction of a <route> or one of its kin. */
typedef struct {
    int from, to; /* points */
    bool is_bypass;
    bool is_implied; /* by a symmetrical route the other way */
    element *source;
} declared_route;

typedef struct machine machine;

struct machine {
    char *path, *xml;
    GArray *xml_places; /* where each line of `xml` comes from */
    document *doc;
    GHashTable *settings;
    GPtrArray *zones;          /* each before those inside it */
    GArray *points;            /* netpoint */
    GArray *hosts;             /* each host's index among the points */
    GHashTable *point_numbers; /* name to index + 1 */
    GHashTable *plain_names;   /* the same, for the plain spelling of names with odd dashes or spaces */
    GHashTable *links;         /* name to <link> or <backbone> */
    GHashTable *routes;        /* a set of declared_route */
    bool has_profiles;
    bool is_declared_tree; /* every zone inside the outermost is a switch with one uplink */
    bool needs_trial;      /* it has parts that only SimGrid can judge */
};

static inline netpoint *point_at(const machine *m, int index) { return &g_array_index(m->points, netpoint, index); }
static inline int point_of_host(const machine *m, int host) { return g_array_index(m->hosts, int, host); }
static inline netpoint *host_point(const machine *m, int host) { return point_at(m, point_of_host(m, host)); }
int find_point(const machine *m, const char *name); /* -1 if there is none */

/* The two steps that build the model from a document that has been through the schema. */
void build_zones(machine *m, findings *found);
void build_routes(machine *m, findings *found);
/* Only for a machine without errors. */
void find_declared_tree(machine *m, findings *found);
GHashTable *route_set_new(void);

/* The bypass or else the route that the file gives from one point to another, or NULL. */
const declared_route *find_route(const machine *m, int from, int to);
/* The <link> that a name means, which may be one half of it, as in "cable_UP". */
const element *find_link(const machine *m, const char *name);

#endif
