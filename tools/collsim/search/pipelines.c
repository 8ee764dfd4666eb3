/* Seeds for the families that cut the data into segments. */
#include "patterns/rounds/phases.h"
#include "search/families.h"
#include "search/radixes.h"

#include <math.h>

enum { MOST_SEEDED_SEGMENTS = 64, SEGMENT_STEP = 4, MOST_HOSTS_TO_FIT = 256, MOST_SEEDED_TREES = 8 };

/* The fewest messages under way that keep the longest path busy. */
static int in_flight_for(const search *s, double piece, int slices)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    message_price price = costs_of_message(s->net->costs, piece, BETWEEN_HOSTS);
    double overhead = where->figures.send_overhead + where->figures.receive_overhead;
    double wire = piece / path.bandwidth / price.bandwidth_factor, latency = path.latency * price.latency_factor;
    int in_flight = MESSAGES_IN_FLIGHT;
    while (!search_plays_fair(s) && in_flight < MOST_IN_FLIGHT &&
           in_flight * slices * fmax(wire, overhead) < latency + overhead + wire)
        in_flight *= 2;
    return in_flight;
}

/* The longest piece of those that the platform's links carry fastest. 0 if long messages are as good as any. */
static double most_efficient_piece(const search *s)
{
    double piece = 0, best = costs_of_message(s->net->costs, MAX_MESSAGE_BYTES, BETWEEN_HOSTS).bandwidth_factor;
    for (int i = 0; i < s->net->price_steps.count && !search_plays_fair(s); i++) {
        double below = s->net->price_steps.at[i] - 2 * ENVELOPE_BYTES;
        double factor = costs_of_message(s->net->costs, fmax(below, 0), BETWEEN_HOSTS).bandwidth_factor;
        if (below >= search_least_piece(s) && factor > best) {
            best = factor;
            piece = below;
        }
    }
    return piece;
}

static double try_cut(search *s, const char *name, int slices, int segments)
{
    double piece = (double)s->call.count * s->call.unit / slices / segments;
    int in_flight = MIN(in_flight_for(s, piece, slices), MAX(segments, MESSAGES_IN_FLIGHT));
    return search_try(s, "%s:segments=%d:in_flight=%d", name, segments, in_flight);
}

/* From the number of segments whose pieces just pay for their messages, downwards while that is no worse. */
static void try_segments(search *s, const char *name, int slices)
{
    double bytes = (double)s->call.count * s->call.unit / slices, before = INFINITY;
    int segments = 1;
    while (segments < MOST_SEEDED_SEGMENTS && bytes / (2 * segments) >= search_least_piece(s))
        segments *= 2;
    while (segments > 1 && (int64_t)segments * slices * s->call.ranks > affordable_messages(s->call) / 2)
        segments /= 2;
    for (; segments >= 1; segments = segments > 1 ? MAX(1, segments / SEGMENT_STEP) : 0) {
        double now = try_cut(s, name, slices, segments);
        if (now > before)
            break;
        before = now;
    }
    double efficient = most_efficient_piece(s);
    if (efficient > 0 && bytes > efficient && bytes / efficient < MOST_SEGMENTS)
        try_cut(s, name, slices, (int)ceil(bytes / efficient));
}

static int slices_of_torus(const search *s)
{
    const layout_node *torus = layout_torus(s->net->layout);
    return torus ? 2 * torus->dimensions : 1;
}

void segment_seeds(search *s) { try_segments(s, s->family, 1); }

/* A ring has p² messages, so it is rated only where their latency leaves it time for the data. */
void ring_seeds(search *s)
{
    const layout *where = s->net->layout;
    double round = 0;
    for (int i = 1; i < where->ranks; i++)
        round += layout_path(where, where->order[i - 1], where->order[i]).latency + where->figures.send_overhead +
                 where->figures.receive_overhead;
    int phases = needs_scatter(s->call.collective) + needs_gather(s->call.collective);
    int64_t part = phases == 1 ? s->call.count : divide_up(s->call.count, where->ranks);
    if (phases * round < s->best / 2 && part > 1)
        search_try(s, "%s:segment=%" G_GINT64_FORMAT, s->family, divide_up(part, 2) * s->call.unit);
}

/* A chain inside each host suits long data, and a tree short data. */
static void try_inside_hosts(search *s, const char *name, int slices)
{
    const layout *where = s->net->layout;
    for (int inner = 1; inner == 1 || (inner <= 3 && inner < divide_up(where->ranks, where->host_count)); inner += 2) {
        g_autofree char *full = g_strdup_printf("%s:inner=%d", name, inner);
        try_segments(s, full, slices);
    }
}

void host_tree_seeds(search *s) { try_inside_hosts(s, s->family, slices_of_torus(s)); }

void striped_seeds(search *s)
{
    for (int trees = 2; trees <= MOST_SEEDED_TREES && (trees == 2 || trees < s->net->hosts.count); trees *= 2) {
        g_autofree char *name = g_strdup_printf("%s:trees=%d", s->family, trees);
        if (trees == 2 || (double)s->call.count * s->call.unit >= trees * search_least_piece(s) / 2)
            try_inside_hosts(s, name, trees);
    }
}

/* Fitting a tree takes long on many hosts. */
static bool can_fit(const search *s) { return s->net->hosts.count <= MOST_HOSTS_TO_FIT || s->proposals->len == 0; }

void fitted_seeds(search *s)
{
    if (can_fit(s))
        segment_seeds(s);
}

/* Trees of all ranks seldom win on a large machine, unless rank order must be kept. */
void rank_tree_seeds(search *s)
{
    if (can_fit(s) || !s->call.commutative)
        try_segments(s, s->family, 2);
}

/* Blocks as large as hosts and switches, and a few small ones. */
void prefix_block_seeds(search *s)
{
    radix_list widths = level_widths(s->net->layout, true, WIDEST);
    int host = widths.count > 1 ? widths.at[0] : 2;
    const int blocks[] = {host, widths.count > 2 ? host * widths.at[1] : host, 4};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        for (int radix = 2; radix <= 4; radix *= 2) {
            g_autofree char *name = g_strdup_printf("%s:block=%d:radix=%d", s->family, blocks[i], radix);
            try_segments(s, name, 1);
        }
}
