/* An undirected graph of switches, and the disjoint sets that merge its nodes. */
#ifndef COLLSIM_PLATFORM_IMPORT_GRAPH_H
#define COLLSIM_PLATFORM_IMPORT_GRAPH_H

#include <glib.h>
#include <stdbool.h>

/* All the cables between two nodes. */
typedef struct {
    int a, b;
    double rate;   /* of them all, in one direction */
    double cables; /* how many */
    double hops;   /* its latency, in units of one cable's */
} graph_edge;

typedef struct {
    int node_count;
    GArray *edges; /* one at most between two nodes */
    GArray **at;   /* for each node, the numbers of its edges */
} graph;

/* Adds up parallel edges and drops loops. With `merged_into`, each end is first replaced by its entry there. */
graph *graph_new(int node_count, const GArray *edges, const int *merged_into);
void graph_free(graph *g);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(graph, graph_free)

static inline int graph_degree(const graph *g, int node) { return (int)g->at[node]->len; }

static inline const graph_edge *graph_edge_at(const graph *g, int node, int i)
{
    return &g_array_index(g->edges, graph_edge, g_array_index(g->at[node], int, i));
}

static inline int graph_neighbour(const graph *g, int node, int i)
{
    const graph_edge *edge = graph_edge_at(g, node, i);
    return edge->a == node ? edge->b : edge->a;
}

bool graph_has_cycle(const graph *g);

/* A breadth-first search. It may be started from several nodes, and continued from others. */
typedef struct {
    int *order, reached; /* the nodes, in the order in which they were found */
    int *depth;          /* -1 if not reached */
    int *parent;         /* -1 for a start */
    const graph_edge **edge_up;
    int expanded;
} graph_search;

graph_search graph_search_new(const graph *g);
void graph_search_clear(graph_search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(graph_search, graph_search_clear)
void graph_search_start(graph_search *search, int node); /* does nothing if the node was reached */
void graph_search_run(graph_search *search, const graph *g);

/* Disjoint sets of the numbers below `count`. A set is named by its least member. */
int *sets_new(int count);
int sets_find(int *sets, int member);
void sets_join(int *sets, int a, int b);
/* Makes each entry the name of its set. */
void sets_flatten(int *sets, int count);

#endif
