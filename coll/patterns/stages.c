/* The messages of each kind of stage. A member's data is spread over its cover, so "member to member" means between
 * all owners whose parts overlap. */
#include "patterns/hierarchy.h"
#include "patterns/round.h"

typedef struct {
    int tier;
    int distance; /* from the owners, round a ring */
    bool gathering;
} move;

typedef struct {
    hierarchy h;
    VECTOR(move) moves; /* one a round */
    int position;       /* of the one kept rank in the lineup, or ALL_RANKS */
} slice;

typedef struct {
    slice at[MAX_TORUS_DIMENSIONS];
    int count;
} slices;

/* One group at one stage. */
typedef struct {
    reduction_round *r;
    const hierarchy *h;
    span data;
    const int *first_cover; /* of its members */
    int members;
} merger;

static cover cover_of(const merger *m, int member) { return m->h->covers.at[m->first_cover[wrap(member, m->members)]]; }
static owner owner_at(const merger *m, cover c, int index) { return m->h->owners.at[c.first + index]; }

typedef struct {
    cover cover;
    span wanted;
    int index;
    int rank;
    span part;
} overlap;

static overlap overlaps(cover c, span wanted)
{
    return (overlap){.cover = c, .wanted = wanted, .part = {wanted.start, wanted.start}};
}

/* Steps to the next owner whose part overlaps the wanted span. */
static bool next_overlap(const merger *m, overlap *o)
{
    if (o->part.end >= o->wanted.end)
        return false;
    o->index = span_part_at(m->data, o->part.end, o->cover.count);
    o->rank = owner_at(m, o->cover, o->index).rank;
    o->part = span_overlap(o->wanted, span_part(m->data, o->index, o->cover.count));
    return true;
}

static void pull(const merger *m, cover from, int to, span wanted, int order)
{
    for (overlap o = overlaps(from, wanted); next_overlap(m, &o);)
        contribute(m->r, o.rank, to, o.part, order);
}

static void push(const merger *m, int from, cover to, span wanted)
{
    for (overlap o = overlaps(to, wanted); next_overlap(m, &o);)
        if (o.rank != from)
            hand_over(m->r, from, o.rank, o.part);
}

/* Between an owner and the member `offset` places on from its own. */
static void connect_owner(const merger *m, owner who, span part, int offset, bool gathering)
{
    if (gathering)
        push(m, who.rank, cover_of(m, who.member + offset), part);
    else
        pull(m, cover_of(m, who.member - offset), who.rank, part, wrap(who.member - offset, m->members));
}

/* Members take turns, each starting with another peer, so that no owner gets all its messages at once. */
static void direct(const merger *m, cover owners, bool gathering)
{
    for (int turn = 1; turn <= m->members && !round_too_long(m->r); turn++)
        for (int i = 0; i < owners.count; i++)
            connect_owner(m, owner_at(m, owners, i), span_part(m->data, i, owners.count), turn, gathering);
}

static void relay(const merger *m, cover from, cover to, span wanted, bool gathering)
{
    for (overlap o = overlaps(to, wanted); next_overlap(m, &o);) {
        pull(m, from, o.rank, o.part, 0);
        if (!gathering)
            contribute(m->r, o.rank, o.rank, o.part, 1);
    }
}

/* With an even number of members one way is longer. Segments alternate in which, to load both directions alike. */
static void both_ways(const merger *m, cover owners, move now, int segment)
{
    int longer = segment % 2 ? -1 : 1;
    for (int i = 0; i < owners.count; i++) {
        owner who = owner_at(m, owners, i);
        span part = span_part(m->data, i, owners.count);
        for (int way = -1; way <= 1; way += 2) {
            if (now.distance > (m->members - (way != longer)) / 2)
                continue;
            int outwards = now.gathering ? way : -way;
            cover far = cover_of(m, who.member + outwards * now.distance);
            cover near = cover_of(m, who.member + outwards * (now.distance - 1));
            if (now.distance == 1)
                connect_owner(m, who, part, way, now.gathering);
            else
                relay(m, now.gathering ? near : far, now.gathering ? far : near, part, now.gathering);
        }
        if (now.distance == 1)
            connect_owner(m, who, part, 0, now.gathering);
    }
}

/* A member that has exchanged before holds several copies of its sum. They share the work of sending it. */
static void exchange(const merger *m)
{
    const int *first = m->first_cover;
    m->r->replicated = true;
    for (int turn = 1; turn <= m->members && !round_too_long(m->r); turn++)
        for (int to = 0; to < m->members; to++) {
            int from = wrap(to - turn, m->members);
            for (int copy = 0; copy < first[to + 1] - first[to]; copy++) {
                cover target = m->h->covers.at[first[to] + copy];
                int copies = first[from + 1] - first[from];
                cover source = m->h->covers.at[first[from] + (copy < copies ? copy : (copy + turn) % copies)];
                for (int i = 0; i < target.count; i++)
                    pull(m, source, owner_at(m, target, i).rank, span_part(m->data, i, target.count), from);
            }
        }
}

/* `below` are the members of the members, which scatter straight to the owners of every member. */
static void fused_exchange(const merger *m, const merger *below, const int *first_below)
{
    m->r->replicated = true;
    for (int turn = 1; turn <= below->members && !round_too_long(m->r); turn++)
        for (int to = 0; to < m->members; to++) {
            cover owners = cover_of(m, to);
            for (int i = 0; i < owners.count; i++) {
                owner who = owner_at(m, owners, i);
                who.member += first_below[to] - first_below[0];
                connect_owner(below, who, span_part(m->data, i, owners.count), turn, false);
            }
        }
}

static void slice_round(reduction_round *r, const slice *own, move now, span data, int segment)
{
    const tier *t = &own->h.tiers.at[now.tier];
    const grouping *groups = &t->groups;
    for (int group = 0; group < groups->count; group++) {
        merger m = {r, &own->h, data, t[-1].first_cover + groups->member[group],
                    groups->member[group + 1] - groups->member[group]};
        bool elsewhere = own->position < groups->start[group] || own->position >= groups->start[group + 1];
        if ((m.members == 1 && !t->stage.fused) || (own->position != ALL_RANKS && elsewhere))
            continue;
        if (t->stage.fused) {
            const int *first = t[-1].groups.member + groups->member[group];
            fused_exchange(&m, &(merger){r, &own->h, data, t[-2].first_cover + first[0], first[m.members] - first[0]},
                           first);
        } else if (t->stage.kind == EXCHANGE)
            exchange(&m);
        else if (t->stage.kind == SCATTER)
            direct(&m, own->h.covers.at[t->first_cover[group]], now.gathering);
        else
            both_ways(&m, own->h.covers.at[t->first_cover[group]], now, segment);
    }
}

static void plan_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    const slices *all = pattern;
    for (int i = 0; i < all->count; i++)
        if (index < all->at[i].moves.count)
            slice_round(r, &all->at[i], all->at[i].moves.at[index], span_part(data, i, all->count), segment);
}

static int reach(const tier *t) { return t->stage.kind == BOTH_WAYS ? t->widest / 2 : 1; }

static slice slice_new(const schedule *s, const plan *stages, int rotation)
{
    slice own = {hierarchy_new(s->layout, stages, rotation, !s->call.commutative), .position = ALL_RANKS};
    for (int i = 0; i < own.h.row.size && s->rank_count == 1; i++)
        if (own.h.row.rank[i] == s->first_rank)
            own.position = i;
    const tier *tiers = own.h.tiers.at;
    int count = own.h.tiers.count;
    for (int i = 1; i < count; i++)
        for (int distance = reach(&tiers[i]); distance > 0 && !(i + 1 < count && tiers[i + 1].stage.fused); distance--)
            APPEND(own.moves) = (move){i, distance, false};
    for (int i = count - 1; i > 0; i--)
        for (int distance = 1; distance <= reach(&tiers[i]) && tiers[i].stage.kind != EXCHANGE; distance++)
            APPEND(own.moves) = (move){i, distance, true};
    return own;
}

void plan_run(schedule *s, const plan *stages, int64_t segments, int ports)
{
    slices all = {.count = ports};
    int rounds = 0;
    for (int i = 0; i < ports; i++) {
        all.at[i] = slice_new(s, stages, i);
        rounds = GREATER(rounds, all.at[i].moves.count);
    }
    pipeline(s, segments, rounds, plan_round, &all);
    for (int i = 0; i < ports; i++) {
        hierarchy_free(&all.at[i].h);
        free(all.at[i].moves.at);
    }
}
