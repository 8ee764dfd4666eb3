#include "patterns/rounds/hierarchy.h"

typedef struct {
    double centre; /* of its part, from 0 to 1 */
    owner who;
} applicant;

static int by_centre(const void *left, const void *right)
{
    const applicant *a = left, *b = right;
    return a->centre != b->centre ? COMPARE(a->centre, b->centre) : COMPARE(a->who.member, b->who.member);
}

/* New owners are lined up by the middle of what they held, so each keeps data that it already has. That is exactly
 * so for even groups, and as nearly as can be for uneven ones. */
static cover choose_owners(hierarchy *h, const tier *below, int first, int members, int lanes, applicant *line)
{
    int total = 0, largest = 0;
    for (int member = 0; member < members; member++) {
        cover held = h->covers.at[below->first_cover[first + member]];
        largest = GREATER(largest, held.count);
        for (int i = 0; i < held.count; i++)
            line[total++] = (applicant){(i + 0.5) / held.count, {h->owners.at[held.first + i].rank, member}};
    }
    qsort(line, total, sizeof *line, by_centre);
    cover chosen = {h->owners.count, LESSER(total, (int64_t)lanes * largest)};
    for (int i = 0; i < chosen.count; i++) {
        /* Lanes take their leaders from different members, to use all of their links. */
        span rivals = span_part((span){0, total}, i, chosen.count);
        APPEND(h->owners) = line[rivals.start + i % span_length(rivals)].who;
    }
    return chosen;
}

static tier next_tier(hierarchy *h, const tier *below, stage how, applicant *line)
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
            cover owners = choose_owners(h, below, first, members, how.lanes, line);
            APPEND(h->covers) = owners;
        }
    }
    return t;
}

hierarchy hierarchy_new(const layout *where, const plan *stages, int rotation, bool rank_order)
{
    hierarchy h = {.row = lineup_new(where, rotation, rank_order)};
    tier t = {.groups = grouping_first(&h.row), .first_cover = NEW_ARRAY(int, h.row.size + 1)};
    for (int i = 0; i < h.row.size; i++) {
        t.first_cover[i + 1] = i + 1;
        APPEND(h.covers) = (cover){i, 1};
        APPEND(h.owners) = (owner){h.row.rank[i], 0};
    }
    APPEND(h.tiers) = t;
    applicant *line = NEW_ARRAY(applicant, h.row.size);
    for (int i = 0; t.groups.count > 1; i++) {
        stage how = stages->at[LESSER(i, stages->count - 1)];
        how.fused &= i < stages->count;
        t = next_tier(&h, &h.tiers.at[i], how, line);
        APPEND(h.tiers) = t;
    }
    free(line);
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
