#include "patterns/rounds/hierarchy.h"

#include <string.h>

typedef struct {
    double centre; /* of its part, from 0 to 1 */
    owner who;
} applicant;

static int by_centre(const void *left, const void *right)
{
    const applicant *a = left, *b = right;
    return a->centre != b->centre ? COMPARE(a->centre, b->centre) : COMPARE(a->who.member, b->who.member);
}

/* The old owners of the groups that merge. */
typedef struct {
    const layout *where;
    int most_owners;
    applicant *line;
    int count;
    int *of_host, *seen_of_host; /* by node; all 0 between merges */
    int *of_member;
} applicants;

/* A host with more owners than the others takes in more data, all through its one link. Those that stay are spread
 * evenly over the data, and differently from host to host. */
static void limit_owners_by_host(applicants *all)
{
    const int *host = all->where->host;
    for (int i = 0; i < all->count; i++)
        all->of_host[host[all->line[i].who.rank]]++;
    int kept = 0, count = all->count;
    for (int i = 0; i < count; i++) {
        int own = host[all->line[i].who.rank], rivals = all->of_host[own];
        int64_t turn = all->seen_of_host[own]++ + own;
        if (rivals == count || turn * all->most_owners % rivals < all->most_owners)
            all->line[kept++] = all->line[i];
        if (all->seen_of_host[own] == rivals)
            all->of_host[own] = all->seen_of_host[own] = 0;
    }
    all->count = kept;
}

static int most_of_a_member(applicants *all, int members)
{
    int most = 0;
    memset(all->of_member, 0, members * sizeof(int));
    for (int i = 0; i < all->count; i++) {
        int count = ++all->of_member[all->line[i].who.member];
        most = GREATER(most, count);
    }
    return most;
}

/* New owners are lined up by the middle of what they held, so each keeps data that it already has. That is exactly
 * so for even groups, and as nearly as can be for uneven ones. */
static cover choose_owners(hierarchy *h, const tier *below, int first, int members, int lanes, applicants *all)
{
    all->count = 0;
    for (int member = 0; member < members; member++) {
        cover held = h->covers.at[below->first_cover[first + member]];
        for (int i = 0; i < held.count; i++)
            all->line[all->count++] = (applicant){(i + 0.5) / held.count, {h->owners.at[held.first + i].rank, member}};
    }
    qsort(all->line, all->count, sizeof *all->line, by_centre);
    if (all->most_owners > 0)
        limit_owners_by_host(all);
    cover chosen = {h->owners.count, LESSER(all->count, (int64_t)lanes * most_of_a_member(all, members))};
    for (int i = 0; i < chosen.count; i++) {
        /* Lanes take their leaders from different members, to use all of their links. */
        span rivals = span_part((span){0, all->count}, i, chosen.count);
        APPEND(h->owners) = all->line[rivals.start + i % span_length(rivals)].who;
    }
    return chosen;
}

static tier next_tier(hierarchy *h, const tier *below, stage how, applicants *all)
{
    tier t = {how, grouping_merge(&h->row, &below->groups, how.radix), 0, NEW_ARRAY(int, below->groups.count + 1)};
    for (int group = 0; group <= t.groups.count; group++) {
        int first = t.groups.member[group];
        t.first_cover[group] = how.kind == EXCHANGE ? below->first_cover[first] : h->covers.count;
        if (group == t.groups.count)
            break;
        int members = t.groups.member[group + 1] - first;
        t.widest = GREATER(t.widest, members);
        if (how.kind != EXCHANGE) {
            cover owners = choose_owners(h, below, first, members, how.lanes, all);
            APPEND(h->covers) = owners;
        }
    }
    return t;
}

hierarchy hierarchy_new(const layout *where, const plan *stages, int rotation, bool rank_order, int most_owners)
{
    hierarchy h = {.row = lineup_new(where, rotation, rank_order)};
    tier t = {.groups = grouping_first(&h.row), .first_cover = NEW_ARRAY(int, h.row.size + 1)};
    for (int i = 0; i < h.row.size; i++) {
        t.first_cover[i + 1] = i + 1;
        APPEND(h.covers) = (cover){i, 1};
        APPEND(h.owners) = (owner){h.row.rank[i], 0};
    }
    APPEND(h.tiers) = t;
    applicants all = {where,
                      most_owners,
                      NEW_ARRAY(applicant, h.row.size),
                      .of_host = NEW_ARRAY(int, where->node_count),
                      .seen_of_host = NEW_ARRAY(int, where->node_count),
                      .of_member = NEW_ARRAY(int, h.row.size)};
    for (int i = 0; t.groups.count > 1; i++) {
        stage how = stages->at[LESSER(i, stages->count - 1)];
        how.fused &= i < stages->count;
        t = next_tier(&h, &h.tiers.at[i], how, &all);
        APPEND(h.tiers) = t;
    }
    free(all.line);
    free(all.of_host);
    free(all.seen_of_host);
    free(all.of_member);
    return h;
}

void hierarchy_free(hierarchy *h)
{
    for (int i = 0; i < h->tiers.count; i++) {
        grouping_free(&h->tiers.at[i].groups);
        free(h->tiers.at[i].first_cover);
    }
    free(h->tiers.at);
    free(h->covers.at);
    free(h->owners.at);
    lineup_free(&h->row);
}
