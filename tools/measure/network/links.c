#include "measure/network/links.h"

#include "measure/network/hierarchy/basics.h"
#include "measure/network/hierarchy/hierarchy.h"
#include "measure/network/waiting.h"

#include <math.h>
#include <string.h>

static const double PING_SECONDS = 100e-6;
static const double WORTH_MORE_RANKS = 1.25; /* the gain in rate */
static const double LANE_TEST_BYTES = 8 << 20, LANE_TEST_SECONDS = 20e-3;
enum { PING_BYTES = 8, MOST_LANES = 8, LANE_TESTS = 3 };

typedef struct {
    prober base;
    crew *crew;
    const job *job;
    output *out;
    int lanes; /* the ranks of a host that it takes to fill its link */
} mpi_prober;

static double ping(prober *self, int from, int to)
{
    mpi_prober *p = (mpi_prober *)self;
    output_stay_alive(p->out);
    return crew_ask(p->crew, TASK_PING_PONG, p->job->at[from].ranks[0], p->job->at[to].ranks[0], PING_BYTES,
                    PING_SECONDS);
}

static int lanes_of(const mpi_prober *p, const flow *f)
{
    return (int)fmin(p->lanes, fmin(p->job->at[f->from].count, p->job->at[f->to].count));
}

static void run_flows(prober *self, flow *flows, int count, double expected)
{
    mpi_prober *p = (mpi_prober *)self;
    output_stay_alive(p->out);
    AUTO_FREE rank_flow *parts = allocate_zeroed((size_t)count * p->lanes, sizeof *parts);
    rank_flow *part = parts;
    for (const flow *f = flows; f < flows + count; f++)
        for (int lane = 0, lanes = lanes_of(p, f); lane < lanes; lane++)
            *part++ = (rank_flow){p->job->at[f->from].ranks[lane], p->job->at[f->to].ranks[lane], f->bytes / lanes};
    crew_run_flows(p->crew, parts, (int)(part - parts), expected);
    part = parts;
    for (flow *f = flows; f < flows + count; f++) {
        f->seconds = 0;
        for (int lane = 0; lane < lanes_of(p, f); lane++)
            f->seconds = fmax(f->seconds, part++->seconds);
    }
}

static double now(prober *self)
{
    (void)self;
    return MPI_Wtime();
}

static void announce(prober *self, const char *step) { output_step(((mpi_prober *)self)->out, step); }

static double best_time(mpi_prober *p, int lanes, double bytes)
{
    double best = INFINITY;
    p->lanes = lanes;
    for (int i = 0; i < LANE_TESTS; i++) {
        flow f = {0, 1, bytes};
        run_flows(&p->base, &f, 1, i ? best : 0);
        best = fmin(best, f.seconds);
    }
    return best;
}

/* One core cannot fill the fastest links. A slow one needs no help, and the test would take long. */
static int choose_lanes(mpi_prober *p)
{
    enum { FIRST_LOOK = 32 }; /* times shorter */
    int lanes = 1, most = (int)fmin(MOST_LANES, fmin(p->job->at[0].count, p->job->at[1].count));
    if (most == 1 || best_time(p, 1, LANE_TEST_BYTES / FIRST_LOOK) > LANE_TEST_SECONDS / FIRST_LOOK)
        return 1;
    for (double best = best_time(p, 1, LANE_TEST_BYTES); 2 * lanes <= most; lanes *= 2) {
        double seconds = best_time(p, 2 * lanes, LANE_TEST_BYTES);
        if (seconds * WORTH_MORE_RANKS > best)
            break;
        best = seconds;
    }
    return lanes;
}

static json_t *link_json(int above, link_figures link)
{
    return json_pack("{si sf sf}", "switch", above, "bandwidth", link.rate, "latency", link.latency);
}

/* Switches are numbered from the top down, and in the order of their first hosts. */
static void add_switches(const network_tree *tree, int node, int above, json_t *switches, json_t *hosts)
{
    const tree_node *own = &tree->at[node];
    int number = (int)json_array_size(switches);
    json_t *entry = node == tree->top ? json_object() : link_json(above, own->uplink);
    if (node != tree->top)
        json_object_set_new(entry, "limits", json_boolean(own->uplink.limits));
    if (own->slowdown > 0)
        json_object_set_new(entry, "slowdown", json_real(own->slowdown));
    if (own->backbone > 0)
        json_object_set_new(entry, "backbone", json_real(own->backbone));
    json_object_set_new(entry, "mesh", json_boolean(own->is_mesh));
    json_array_append_new(switches, entry);

    AUTO_FREE int *child_of_first_host = allocate_zeroed(tree->hosts, sizeof(int));
    for (int child = own->first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        if (child < tree->hosts)
            json_array_set_new(hosts, child, link_json(number, tree->at[child].uplink));
        else
            child_of_first_host[tree->at[child].first_host] = child;
    for (int host = 0; host < tree->hosts; host++)
        if (child_of_first_host[host])
            add_switches(tree, child_of_first_host[host], number, switches, hosts);
}

/* The first two on one switch with the usual rate, or else any two on one switch. */
static void choose_usual_hosts(const network_tree *tree, int usual[2])
{
    AUTO_FREE double *rates = allocate_zeroed(tree->hosts, sizeof *rates);
    for (int host = 0; host < tree->hosts; host++)
        rates[host] = tree->at[host].uplink.rate;
    double rate = quantile(rates, tree->hosts, 0.5);
    int best = -1;
    for (int a = 0; a < tree->hosts && best < 2; a++)
        for (int b = tree->at[a].next_sibling; b != NO_NODE && b < tree->hosts; b = tree->at[b].next_sibling) {
            int ordinary = (tree->at[a].uplink.rate == rate) + (tree->at[b].uplink.rate == rate);
            if (ordinary > best) {
                best = ordinary;
                usual[0] = a;
                usual[1] = b;
            }
        }
}

static json_t *numbers_json(const int *numbers, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

/* NULL if there is none. */
static json_t *lattice_json(const lattice *found, int hosts)
{
    if (found->kind == NO_LATTICE)
        return NULL;
    return json_pack("{ss so so sf so}", "kind", found->kind == TORUS ? "torus" : "dragonfly", "sides",
                     numbers_json(found->sides, found->dimensions), "cables",
                     numbers_json(found->cables, found->dimensions), "latency", found->hop_latency, "places",
                     numbers_json(found->place, hosts));
}

json_t *measure_links(crew *c, const job *j, output *out, double seconds, int usual[2])
{
    double end = MPI_Wtime() + seconds;
    mpi_prober p = {{j->hosts, ping, run_flows, now, announce}, c, j, out};
    p.lanes = choose_lanes(&p);
    hierarchy found = find_hierarchy(&p.base, fmax(end - MPI_Wtime(), seconds / 2));
    if (found.lattice.kind == NO_LATTICE)
        choose_usual_hosts(&found.tree, usual);
    else /* others' routes may differ in length between the two directions */
        memcpy(usual, found.lattice.neighbours, sizeof found.lattice.neighbours);

    json_t *switches = json_array(), *hosts = json_array();
    for (int host = 0; host < j->hosts; host++)
        json_array_append_new(hosts, json_null());
    add_switches(&found.tree, found.tree.top, NO_NODE, switches, hosts);
    json_t *regular = lattice_json(&found.lattice, j->hosts);
    free(found.tree.at);
    free(found.lattice.place);
    return json_pack("{sb sb si so so so*}", "complete", !found.cut_short, "noisy", found.is_noisy, "ranks_per_link",
                     p.lanes, "switches", switches, "hosts", hosts, "lattice", regular);
}
