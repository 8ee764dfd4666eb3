/* Ranks are lined up so that equal members of a group are side by side. Turning such a run by whole members is then a
 * symmetry, and so is turning a full torus along a dimension. */
#include "topology/symmetry.h"

#include "base/span.h"

#include <limits.h>
#include <string.h>

typedef struct {
    uint64_t shape; /* equal for nodes that may swap */
    int members;
    bool is_full_torus;
    int first;   /* its ranks' first position */
    span equals; /* the positions of it and its equal siblings */
} node_facts;

struct symmetry {
    const layout *where;
    int ranks;
    node_facts *nodes;
    int *rank_at, *position;
    bool positions_are_ranks;
    int alike_host_size; /* if all hosts are equal, on one switch and in the order of their ranks; or else 0 */
};

typedef struct {
    int parent, node;
    uint64_t key;
} sibling;

static bool is_turned(const rotation *r, int position) { return position >= r->first && position < r->end; }

/* Most rotations have one ring, and need no division. */
static int place_in_ring(const rotation *r, int position)
{
    return position - r->first < r->period ? position - r->first : (position - r->first) % r->period;
}

static int turn(const rotation *r, int position, int shift)
{
    if (!is_turned(r, position))
        return position;
    return place_in_ring(r, position) + shift < r->period ? position + shift : position + shift - r->period;
}

/* How many positions from this one on stay side by side. */
static int unbroken_length(const rotation *r, int position)
{
    if (!is_turned(r, position))
        return position < r->first ? r->first - position : INT_MAX;
    int to_the_end = r->period - place_in_ring(r, position);
    return to_the_end > r->shift ? to_the_end - r->shift : to_the_end;
}

int relabel_run(const relabeling *map, int rank, int *length)
{
    int position = map->position ? map->position[rank] : rank;
    if (map->position)
        *length = 1;
    for (int i = map->count - 1; i >= 0; i--) {
        const rotation *r = &map->rotations[i];
        if (*length > 1)
            *length = LESSER(*length, unbroken_length(r, position));
        position = turn(r, position, r->shift);
    }
    return map->rank_at ? map->rank_at[position] : position;
}

int relabel(const relabeling *map, int rank) { return relabel_run(map, rank, &(int){1}); }

int relabel_back(const relabeling *map, int rank)
{
    int position = map->position ? map->position[rank] : rank;
    for (int i = 0; i < map->count; i++)
        position = turn(&map->rotations[i], position, map->rotations[i].period - map->rotations[i].shift);
    return map->rank_at ? map->rank_at[position] : position;
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Children come after their parents, so each shape is complete before it is used. */
static void find_shapes(symmetry *s)
{
    const layout *where = s->where;
    for (int i = where->node_count - 1; i > 0; i--) {
        const layout_node *node = &where->nodes[i];
        node_facts *own = &s->nodes[i], *parent = &s->nodes[node->parent];
        bool is_unique = node->dimensions || node->depth > DEEPEST_SWAP;
        own->shape = hash_with(hash_with(own->shape, node->size), is_unique ? i : 0);
        own->shape = hash_with(hash_with(own->shape, bits_of(node->uplink.latency)), bits_of(node->uplink.bandwidth));
        parent->shape += scramble(own->shape);
        parent->members++;
    }
}

/* A torus turns only if every place has a host, and all hosts are equal. */
static void find_full_tori(symmetry *s)
{
    const layout *where = s->where;
    uint64_t *host_shape = NEW_ARRAY(uint64_t, where->node_count);
    for (int i = 1; i < where->node_count; i++) {
        const layout_node *node = &where->nodes[i];
        s->nodes[i].is_full_torus = node->dimensions && torus_places(node) == s->nodes[i].members;
        if (host_shape[node->parent] && host_shape[node->parent] != s->nodes[i].shape)
            s->nodes[node->parent].is_full_torus = false;
        host_shape[node->parent] = s->nodes[i].shape;
    }
    free(host_shape);
}

static int by_parent_then_key(const void *left, const void *right)
{
    const sibling *a = left, *b = right;
    if (a->parent != b->parent)
        return COMPARE(a->parent, b->parent);
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->node, b->node);
}

static void line_up_nodes(symmetry *s)
{
    const layout_node *nodes = s->where->nodes;
    int count = s->where->node_count - 1;
    sibling *sorted = NEW_ARRAY(sibling, count);
    for (int i = 1; i <= count; i++) {
        const layout_node *parent = &nodes[nodes[i].parent];
        uint64_t key = parent->dimensions ? (uint64_t)torus_place(parent, nodes[i].at) : s->nodes[i].shape;
        sorted[i - 1] = (sibling){nodes[i].parent, i, key};
    }
    qsort(sorted, count, sizeof *sorted, by_parent_then_key);
    for (int first = 0, end = 0, next = 0; first < count; first = end) {
        if (first == 0 || sorted[first].parent != sorted[first - 1].parent)
            next = s->nodes[sorted[first].parent].first;
        do
            end++;
        while (end < count && sorted[end].parent == sorted[first].parent && sorted[end].key == sorted[first].key &&
               !nodes[sorted[first].parent].dimensions);
        span equals = {next, next + (end - first) * nodes[sorted[first].node].size};
        for (int i = first; i < end; next += nodes[sorted[i++].node].size) {
            s->nodes[sorted[i].node].first = next;
            s->nodes[sorted[i].node].equals = equals;
        }
    }
    free(sorted);
}

symmetry *symmetry_new(const layout *where)
{
    symmetry *s = NEW_ARRAY(symmetry, 1);
    *s = (symmetry){where,
                    where->ranks,
                    NEW_ARRAY(node_facts, where->node_count),
                    NEW_ARRAY(int, where->ranks),
                    NEW_ARRAY(int, where->ranks),
                    .positions_are_ranks = true};
    find_shapes(s);
    find_full_tori(s);
    line_up_nodes(s);
    for (int i = 0; i < where->ranks; i++) {
        int rank = where->order[i], host = where->host[rank];
        s->position[rank] = s->nodes[host].first + i - where->nodes[host].first;
        s->rank_at[s->position[rank]] = rank;
        s->positions_are_ranks &= s->position[rank] == rank;
    }
    const layout_node *first_host = &where->nodes[where->host[0]];
    if (s->positions_are_ranks && span_length(s->nodes[where->host[0]].equals) == where->ranks)
        s->alike_host_size = first_host->size;
    return s;
}

void symmetry_free(symmetry *s)
{
    free(s->nodes);
    free(s->rank_at);
    free(s->position);
    free(s);
}

static void add_rotation(relabeling *map, span range, int period, int shift)
{
    if (shift > 0)
        map->rotations[map->count++] = (rotation){range.start, range.end, period, shift};
}

static span positions_of(const symmetry *s, int node)
{
    return (span){s->nodes[node].first, s->nodes[node].first + s->where->nodes[node].size};
}

int symmetry_representative(const symmetry *s, int rank, relabeling *map)
{
    map->rank_at = s->positions_are_ranks ? NULL : s->rank_at;
    map->position = s->positions_are_ranks ? NULL : s->position;
    map->count = 0;
    int size = s->alike_host_size;
    if (size > 0) { /* The same as below, but it reads no table that grows with the machine. */
        int first = rank - rank % size;
        add_rotation(map, (span){first, first + size}, size, rank - first);
        add_rotation(map, (span){0, s->ranks}, s->ranks, first);
        return 0;
    }
    const layout_node *nodes = s->where->nodes;
    int host = s->where->host[rank], position = s->positions_are_ranks ? rank : s->position[rank];
    add_rotation(map, positions_of(s, host), nodes[host].size, position - s->nodes[host].first);
    for (int node = host; node > 0; node = nodes[node].parent) {
        int parent = nodes[node].parent;
        span equals = s->nodes[node].equals;
        add_rotation(map, equals, span_length(equals), s->nodes[node].first - equals.start);
        for (int d = 0, stride = nodes[node].size; s->nodes[parent].is_full_torus && d < nodes[parent].dimensions;
             d++) {
            add_rotation(map, positions_of(s, parent), stride * nodes[parent].at[d], stride * nodes[node].at[d]);
            stride *= nodes[parent].at[d];
        }
    }
    for (int i = 0; i < map->count; i++)
        position -= map->rotations[i].shift;
    return map->rank_at ? map->rank_at[position] : position;
}

/* Hosts swap only if they hang on the top switch. Routes through several switches may depend on a host's number. */
int *symmetry_straighten(const symmetry *s, const int *order)
{
    const layout *where = s->where;
    int *image = NEW_ARRAY(int, where->ranks);
    int *taken = NEW_ARRAY(int, where->ranks);        /* by the first position of equal hosts */
    span *seats = NEW_ARRAY(span, where->node_count); /* the positions that a host's ranks have yet to get */
    for (int i = 0; i < where->ranks; i++) {
        int host = where->host[order[i]], size = where->nodes[host].size;
        if (seats[host].end == 0) {
            int first =
                where->nodes[host].parent == where->top ? (int)s->nodes[host].equals.start : s->nodes[host].first;
            seats[host] = (span){first + taken[first], first + taken[first] + size};
            taken[first] += size;
        }
        image[order[i]] = s->rank_at[seats[host].start++];
    }
    free(taken);
    free(seats);
    return image;
}
