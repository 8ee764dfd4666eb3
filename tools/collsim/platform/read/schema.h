/* The elements and attributes of SimGrid's platform format. */
#ifndef COLLSIM_PLATFORM_READ_SCHEMA_H
#define COLLSIM_PLATFORM_READ_SCHEMA_H

#include "platform/read/document.h"

/* In the order of the choices that the schema lists, so that an attribute's number is one of these. */
typedef enum {
    ROUTING_FULL,
    ROUTING_FLOYD,
    ROUTING_DIJKSTRA,
    ROUTING_DIJKSTRA_CACHE,
    ROUTING_CLUSTER,
    ROUTING_VIVALDI,
    ROUTING_WIFI,
    ROUTING_NONE,
} routing;

/* Whether the zone's routes are those that the file lists, and whether SimGrid also chains them. */
static inline bool routing_lists_routes(routing kind) { return kind <= ROUTING_DIJKSTRA_CACHE; }
static inline bool routing_chains_routes(routing kind) { return routing_lists_routes(kind) && kind != ROUTING_FULL; }

/* Checks each element on its own, and rewrites it as version 4.1. False if the file is no platform that can be read. */
bool schema_apply(document *doc, findings *found);

#endif
