/* A machine's description, keyed by host. docs/libcoll.md gives the file format. */
#ifndef COLL_TOPOLOGY_TOPOLOGY_H
#define COLL_TOPOLOGY_TOPOLOGY_H

#include "base/hash.h"
#include "base/reason.h"

#include <jansson.h>
#include <stdint.h>

enum { MAX_TORUS_DIMENSIONS = 8 };

typedef struct {
    double latency;   /* seconds */
    double bandwidth; /* bytes a second; INFINITY if unlimited */
} link_figures;

typedef struct {
    double send_overhead, receive_overhead; /* seconds that a rank spends on one message */
    link_figures loopback;
} host_figures;

typedef struct {
    int parent; /* -1 at the top */
    link_figures uplink, links;
    int cables;      /* equal parts of the uplink. A flow takes the one that its destination's `sequence` gives. */
    bool is_meshed;  /* in place of that, each cable leads to one other such group */
    double backbone; /* the bandwidth that all traffic through it shares; INFINITY if there is no such limit */
    int dimensions;  /* 0 unless it is a torus */
    int extent[MAX_TORUS_DIMENSIONS];
} topology_group;

typedef struct {
    uint64_t key; /* the text_key of its name */
    int sequence; /* its place in the file */
    int group;
    link_figures uplink;
    int at[MAX_TORUS_DIMENSIONS];
} topology_host;

typedef struct {
    host_figures figures;
    int group_count, host_count;
    topology_group *groups;
    topology_host *hosts; /* by key */
    uint64_t fingerprint;
} topology;

/* What is assumed where a file says nothing. */
extern const host_figures typical_host;
extern const link_figures typical_link;

topology *topology_from_json(json_t *root, reason *why);
topology *topology_from_text(const char *text, reason *why);
topology *topology_from_file(const char *path, reason *why);
void topology_free(topology *machine);

const topology_host *topology_find(const topology *machine, uint64_t key);

#endif
