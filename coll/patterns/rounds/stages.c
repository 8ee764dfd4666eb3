/* The messages of each kind of stage. A member's data is spread over its cover, so "member to member" means between
 * all owners whose parts overlap. */
#include "patterns/rounds/stages.h"

#include "patterns/rounds/hierarchy.h"
#include "patterns/rounds/phases.h"

/* One round of one slice. */
typedef struct {
    int tier;
    int distance; /* from the owners, round a ring; 0 if messages go straight */
    bool gathering;
} move;

typedef struct {
    hierarchy h;
    VECTOR(move) moves;
    int position; /* of the one kept rank in the lineup, or ALL_RANKS */
} slice;

/* One group at one stage. */
typedef struct {
    outline *o;
    const collective *collective;
    const hierarchy *h;
    const int *first_cover, *start; /* of its members: in the covers, and in the lineup */
    int members;
    bool gathering;
} merger;

static cover cover_of(const merger *m, int member) { return m->h->covers.at[m->first_cover[wrap(member, m->members)]]; }
static owner owner_at(const merger *m, cover c, int index) { return m->h->owners.at[c.first + index]; }

typedef struct {
    cover cover;
    span wanted;
    int rank;
    span part;
} overlap;

static overlap overlaps(cover c, span wanted)
{
    return (overlap){.cover = c, .wanted = wanted, .part = {wanted.start, wanted.start}};
}

/* Steps to the next owner whose part overlaps the wanted span. */
static bool next_overlap(const merger *m, overlap *each)
{
    if (each->part.end >= each->wanted.end)
        return false;
    int index = span_part_at(WHOLE, each->part.end, each->cover.count);
    each->rank = owner_at(m, each->cover, index).rank;
    each->part = span_overlap(each->wanted, span_part(WHOLE, index, each->cover.count));
    return true;
}

static void pull(const merger *m, cover from, int to, span wanted, int order)
{
    for (overlap each = overlaps(from, wanted); next_overlap(m, &each);)
        contribute(m->o, each.rank, to, each.part, order);
}

static void push(const merger *m, int from, cover to, span wanted)
{
    for (overlap each = overlaps(to, wanted); next_overlap(m, &each);)
        if (each.rank != from)
            hand_over(m->o, from, each.rank, each.part);
}

/* Whether the phase runs only between the owners and the member that holds the root. */
static bool is_rooted(const collective *c, bool gathering)
{
    return (gathering ? c->output : c->input).owners == ROOT_ONLY;
}

/* Makes what follows depend on where the root is. `member` is the one that data is scattered from or gathered into. */
static void consider_root(const merger *m, int member)
{
    bool with_root = is_rooted(m->collective, m->gathering);
    bool root_has_all = m->gathering && is_rooted(m->collective, false);
    member = wrap(member, m->members);
    condition *only = &m->o->only;
    *only = with_root || root_has_all ? (condition){m->start[member], m->start[member + 1], with_root, only->segments}
                                      : (condition){.segments = only->segments};
}

/* Between an owner and the member `offset` places on from its own. */
static void connect_owner(const merger *m, owner who, span part, int offset)
{
    int member = wrap(m->gathering ? who.member + offset : who.member - offset, m->members);
    consider_root(m, member);
    if (m->gathering)
        push(m, who.rank, cover_of(m, member), part);
    else
        pull(m, cover_of(m, member), who.rank, part, member);
}

/* Members take turns, each starting with another peer, so that no owner gets all its messages at once. */
static void straight(const merger *m, cover owners)
{
    for (int turn = 1; turn <= m->members && !outline_too_long(m->o); turn++)
        for (int i = 0; i < owners.count; i++)
            connect_owner(m, owner_at(m, owners, i), span_part(WHOLE, i, owners.count), turn);
}

static void pass_on(const merger *m, int from_member, int to_member, span wanted)
{
    consider_root(m, to_member);
    for (overlap each = overlaps(cover_of(m, to_member), wanted); next_overlap(m, &each);) {
        pull(m, cover_of(m, from_member), each.rank, each.part, 0);
        if (!m->gathering)
            contribute(m->o, each.rank, each.rank, each.part, 1);
    }
}

/* One hop of an owner's part round the ring, towards the owner in a scatter and away from it in a gather. */
static void hop(const merger *m, owner who, span part, int way, int distance)
{
    if (distance == 1)
        connect_owner(m, who, part, way);
    else if (m->gathering)
        pass_on(m, who.member + way * (distance - 1), who.member + way * distance, part);
    else
        pass_on(m, who.member - way * distance, who.member - way * (distance - 1), part);
}

/* With an even number of members one way is longer. Segments alternate in which, to load both directions alike. */
static void both_ways(const merger *m, cover owners, int distance)
{
    for (int i = 0; i < owners.count && 2 * distance <= m->members; i++) {
        owner who = owner_at(m, owners, i);
        span part = span_part(WHOLE, i, owners.count);
        for (int way = -1; way <= 1; way += 2) {
            if (2 * distance == m->members)
                m->o->only.segments = way > 0 ? EVEN_SEGMENTS : ODD_SEGMENTS;
            hop(m, who, part, way, distance);
        }
        m->o->only.segments = EVERY_SEGMENT;
        if (distance == 1)
            connect_owner(m, who, part, 0);
    }
}

/* A member that has exchanged before holds several copies of its sum. They share the work of sending it. */
static void exchange(const merger *m)
{
    const int *first = m->first_cover;
    for (int turn = 1; turn <= m->members && !outline_too_long(m->o); turn++)
        for (int to = 0; to < m->members; to++) {
            int from = wrap(to - turn, m->members), copies = first[from + 1] - first[from];
            for (int copy = 0; copy < first[to + 1] - first[to]; copy++) {
                cover target = m->h->covers.at[first[to] + copy];
                cover source = m->h->covers.at[first[from] + (copy < copies ? copy : (copy + turn) % copies)];
                for (int i = 0; i < target.count; i++)
                    pull(m, source, owner_at(m, target, i).rank, span_part(WHOLE, i, target.count), from);
            }
        }
}

/* The groups of tier `members` from `first` to before `end`, as one. */
static merger merger_of(merger m, const tier *members, int first, int end)
{
    m.first_cover = members->first_cover + first;
    m.start = members->groups.start + first;
    m.members = end - first;
    return m;
}

/* The members of the members scatter straight to the owners of every member. `first` has each member's first. */
static void fused_exchange(const merger *m, const tier *two_below, const int *first)
{
    merger below = merger_of(*m, two_below, first[0], first[m->members]);
    for (int turn = 1; turn <= below.members && !outline_too_long(m->o); turn++)
        for (int to = 0; to < m->members; to++) {
            cover owners = cover_of(m, to);
            for (int i = 0; i < owners.count; i++) {
                owner who = owner_at(m, owners, i);
                who.member += first[to] - first[0];
                connect_owner(&below, who, span_part(WHOLE, i, owners.count), turn);
            }
        }
}

static void describe_move(outline *o, const collective *c, const slice *own, move now)
{
    const tier *t = &own->h.tiers.at[now.tier], *below = t - 1;
    const grouping *groups = &t->groups;
    o->replicated = t->stage.kind == EXCHANGE;
    for (int group = 0; group < groups->count; group++) {
        int first = groups->member[group];
        merger m =
            merger_of((merger){o, c, &own->h, .gathering = now.gathering}, below, first, groups->member[group + 1]);
        bool elsewhere = own->position < groups->start[group] || own->position >= groups->start[group + 1];
        if ((m.members == 1 && !t->stage.fused) || (own->position != ALL_RANKS && elsewhere))
            continue;
        if (t->stage.fused)
            fused_exchange(&m, below - 1, below->groups.member + first);
        else if (t->stage.kind == EXCHANGE)
            exchange(&m);
        else if (now.distance == 0)
            straight(&m, own->h.covers.at[t->first_cover[group]]);
        else
            both_ways(&m, own->h.covers.at[t->first_cover[group]], now.distance);
    }
}

static void add_moves(slice *own, const collective *c, int index, bool gathering)
{
    const tier *t = &own->h.tiers.at[index];
    int reach = t->stage.kind == BOTH_WAYS && !is_rooted(c, gathering) ? t->widest / 2 : 0;
    if (reach == 0)
        APPEND(own->moves) = (move){index, 0, gathering};
    for (int i = 0; i < reach; i++)
        APPEND(own->moves) = (move){index, gathering ? i + 1 : reach - i, gathering};
}

/* Blocks lie in the order of their owners. Conditions on the root go by the lineup. */
static void set_order(outline *o, const collective *c, const hierarchy *h)
{
    if (c->has_root)
        outline_set_order(o, h->row.rank);
    if (!has_block_per_rank(c))
        return;
    const owner *owners = &h->owners.at[h->covers.at[h->covers.count - 1].first];
    int *ranks = NEW_ARRAY(int, h->row.size);
    for (int i = 0; i < h->row.size; i++)
        ranks[i] = owners[i].rank;
    outline_set_order(o, ranks);
    free(ranks);
}

static slice slice_new(outline *o, const collective *c, const plan *stages, int most_owners)
{
    slice own = {hierarchy_new(o->layout, stages, o->slice, !o->commutative, most_owners), .position = ALL_RANKS};
    for (int i = 0; i < own.h.row.size; i++)
        if (own.h.row.rank[i] == outline_only_rank(o))
            own.position = i;
    set_order(o, c, &own.h);
    const tier *tiers = own.h.tiers.at;
    int count = own.h.tiers.count;
    for (int i = 1; i < count && needs_scatter(c); i++)
        if (i + 1 == count || !tiers[i + 1].stage.fused)
            add_moves(&own, c, i, false);
    for (int i = count - 1; i > 0 && needs_gather(c); i--)
        if (tiers[i].stage.kind != EXCHANGE)
            add_moves(&own, c, i, true);
    return own;
}

void describe_stages(outline *o, const collective *c, const plan *stages, int ports, int most_owners)
{
    slice slices[MAX_TORUS_DIMENSIONS];
    int rounds = 0;
    o->slices.count = ports;
    for (o->slice = 0; o->slice < ports; o->slice++) {
        slices[o->slice] = slice_new(o, c, stages, most_owners);
        rounds = GREATER(rounds, slices[o->slice].moves.count);
    }
    for (; o->round < rounds; next_round(o))
        for (o->slice = 0; o->slice < ports; o->slice++)
            if (o->round < slices[o->slice].moves.count)
                describe_move(o, c, &slices[o->slice], slices[o->slice].moves.at[o->round]);
    for (int i = 0; i < ports; i++) {
        hierarchy_free(&slices[i].h);
        free(slices[i].moves.at);
    }
}
