#include "rules/finder.h"

#include "rules/cover.h"

#include <math.h>
#include <string.h>

typedef struct {
    const collective *collective;
    const rule_table *table; /* NULL if none covers the communicator */
    layout *where;
    bool owns_layout;
} coverage;

/* A rule's pick among its candidates, for sizes near one power of two. */
typedef struct {
    const rule *of;
    int64_t rated_bytes;
    choice chosen;
    char name[MAX_NAME_LENGTH];
} pick;

struct rule_finder {
    const rule_book *book;
    rule_members members;
    VECTOR(coverage) known;
    VECTOR(pick) picks;
    reason uncovered;
};

bool rules_may_cover(const rule_book *book, const collective *which, int ranks)
{
    for (int i = 0; i < book->count; i++)
        if (table_is_for(&book->tables[i], which, ranks))
            return true;
    return false;
}

rule_finder *finder_new(const rule_book *book, const rule_members *members)
{
    rule_finder *finder = NEW_ARRAY(rule_finder, 1);
    finder->book = book;
    finder->members = *members;
    return finder;
}

void finder_free(rule_finder *finder)
{
    if (!finder)
        return;
    for (int i = 0; i < finder->known.count; i++)
        if (finder->known.at[i].owns_layout)
            layout_free(finder->known.at[i].where);
    free(finder->known.at);
    free(finder->picks.at);
    free(finder);
}

/* Tables with different placements may have different hosts standing in for the real ones. */
static bool same_placement(const rule_table *a, const rule_table *b)
{
    if (!a->hosts || !b->hosts)
        return a->hosts == b->hosts;
    return memcmp(a->hosts, b->hosts, a->most_ranks * sizeof *a->hosts) == 0;
}

static coverage cover(rule_finder *finder, const collective *which)
{
    const rule_members *members = &finder->members;
    coverage found = {which};
    found.table = rules_cover(finder->book, which, members->hosts, members->ranks, &found.where, &finder->uncovered);
    if (!found.table)
        return found;
    for (const coverage *other = finder->known.at; other < finder->known.at + finder->known.count; other++)
        if (other->table && same_placement(other->table, found.table)) {
            layout_free(found.where);
            found.where = other->where;
            return found;
        }
    found.where->one_local_receive = members->one_local_receive;
    found.owns_layout = true;
    return found;
}

static const coverage *coverage_of(rule_finder *finder, const collective *which)
{
    for (int i = 0; i < finder->known.count; i++)
        if (finder->known.at[i].collective == which)
            return &finder->known.at[i];
    coverage found = cover(finder, which);
    APPEND(finder->known) = found;
    return &finder->known.at[finder->known.count - 1];
}

/* A program may make equal communicators again and again. Another rank may have forgotten its bid, so they still meet.
 */
static double own_bid(const rule_finder *finder, const rating_request *request)
{
    enum { REMEMBERED_BIDS = 256 };
    static _Thread_local struct {
        uint64_t key;
        double bid;
    } remembered[REMEMBERED_BIDS];
    const rule_members *members = &finder->members;
    uint64_t key =
        hash_with(hash_with(finder->book->fingerprint, (uintptr_t)request->candidates), rating_size(request->bytes));
    for (int rank = 0; rank < members->ranks; rank++)
        key = hash_with(key, members->hosts[rank]);
    key = hash_with(hash_with(key, members->rank), request->leader ? request->leader->key : 0);
    size_t slot = key % REMEMBERED_BIDS;
    if (remembered[slot].key != key) {
        remembered[slot].bid = rating_bid(request, members->rank);
        remembered[slot].key = key;
    }
    return remembered[slot].bid;
}

static double least_bid(const rating_request *request, void *user)
{
    const rule_finder *finder = user;
    double bid = own_bid(finder, request);
    finder->members.least_of_all(finder->members.user, &bid, 1);
    return bid;
}

/* Collective, unless the pick is known or there is nothing to rate. */
static const pick *pick_of(rule_finder *finder, const coverage *covered, const rule *of, int64_t bytes)
{
    int64_t rated_bytes = rating_size(bytes);
    for (const pick *known = finder->picks.at; known < finder->picks.at + finder->picks.count; known++)
        if (known->of == of && known->rated_bytes == rated_bytes)
            return known;
    rating_request request = {covered->collective, of->candidates,       of->candidate_count,  bytes,
                              covered->where,      finder->book->prices, finder->book->refines};
    pick *made = &APPEND(finder->picks);
    *made = (pick){of, rated_bytes, rating_choose(&request, least_bid, finder)};
    choice_name(&made->chosen, made->name);
    return made;
}

/* Sizes that surely have the rating_size of `bytes`, whose bounds lie at odd powers of the root of two. */
static span rated_alike(int64_t bytes)
{
    static const double within_root_of_two = 1.414;
    double rated = (double)rating_size(bytes);
    return (span){(int64_t)ceil(rated / within_root_of_two), (int64_t)(rated * within_root_of_two) + 1};
}

ruling finder_find(rule_finder *finder, const rule_question *question)
{
    const coverage *covered = coverage_of(finder, question->collective);
    const rule_table *table = covered->table;
    if (!table)
        return (ruling){.words = finder->uncovered.text, .sizes = {0, INT64_MAX}};
    const rule *found = &table->rules[table_find(table, question->bytes)];
    span sizes = {found->from, found + 1 < table->rules + table->count ? found[1].from : INT64_MAX};
    if (found->candidate_count > 0) {
        const pick *picked = pick_of(finder, covered, found, question->bytes);
        return (ruling){&picked->chosen, covered->where, picked->name,
                        span_overlap(sizes, rated_alike(question->bytes))};
    }
    if (!found->algorithm)
        return (ruling){.words = "the rules leave this size to it", .sizes = sizes};
    return (ruling){&found->chosen, covered->where, found->algorithm, sizes};
}
