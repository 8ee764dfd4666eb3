#include "measure/network/hierarchy/by_contention.h"

#include "measure/network/hierarchy/clusters.h"
#include "measure/network/hierarchy/tournament.h"
#include "measure/network/hierarchy/uplinks.h"

#include <math.h>

enum { SCREENING_ROUNDS = 16 }; /* without a late match, after which a switch counts as flat */
enum { FEW_SEATS = 6 };         /* for which two round robins are screening enough */
enum { MOST_ROUND_ROBINS = 3 };
enum { ENOUGH_ROUNDS = 40 }; /* a small tournament is repeated up to this while its lateness is unexplained */

/* A match attracts its two links if its delay is below this share of its round's mean. On one switch it has none. In a
 * group of a dragonfly, which is a mesh itself, it has much. */
static const double DELAY_IN_A_GROUP = 0.4, DELAY_IN_A_MESHED_GROUP = 0.75;
static const double HARMLESS_DELAY = 0.02; /* attracts a little, even in a round without contention */

static double delay_of(const search *s, const tournament *t, const match *m)
{
    return log(fmax(1, match_slowdown(s, t, m)));
}

/* Being on time says little in a round in which all were, so each match is weighed against its round. */
static void label_links(const search *s, const tournament *t, int *label)
{
    AUTO_FREE float *affinity = allocate_zeroed((size_t)t->count * t->count, sizeof *affinity);
    double share = s->tree.at[t->node].is_mesh ? DELAY_IN_A_MESHED_GROUP : DELAY_IN_A_GROUP;
    const match *all_end = t->matches + t->played;
    for (const match *first = t->matches, *end = first; first < all_end; first = end) {
        double sum = 0;
        for (; end < all_end && end->round == first->round; end++) {
            sum += delay_of(s, t, end);
        }
        for (const match *m = first; m < end; m++) {
            double allowed = share * sum / (double)(end - first);
            float pull = (float)(fmax(allowed, HARMLESS_DELAY) - delay_of(s, t, m));
            affinity[(size_t)m->a * t->count + m->b] += pull;
            affinity[(size_t)m->b * t->count + m->a] += pull;
        }
    }
    find_clusters(affinity, t->count, label);
}

static bool try_label(search *s, const tournament *t, const int *label, int wanted, evidence needed)
{
    AUTO_FREE int *members = allocate_zeroed(t->count, sizeof *members);
    int count = 0;
    for (int i = 0; i < t->count; i++)
        if (label[i] == wanted)
            members[count++] = t->links[i];
    bool has_time = s->network->now(s->network) < s->deadline + s->grace;
    return count >= 2 && has_time && try_group(s, t->node, members, count, needed);
}

static bool try_clusters(search *s, const tournament *t, evidence needed)
{
    AUTO_FREE int *label = allocate_zeroed(t->count, sizeof *label);
    label_links(s, t, label);
    /* The uplink is the last link. Its cluster goes last, since splitting that off moves all the others. */
    int last = label[t->count - 1];
    bool found = false;
    for (int each = 0; each < t->count; each++)
        if (each != last)
            found |= try_label(s, t, label, each, needed);
    return try_label(s, t, label, last, needed) || found;
}

static double usual_slowdown(const search *s, const tournament *t)
{
    AUTO_FREE double *slowdowns = allocate_zeroed(t->played, sizeof *slowdowns);
    for (int i = 0; i < t->played; i++)
        slowdowns[i] = match_slowdown(s, t, &t->matches[i]);
    return t->played ? fmax(1, quantile(slowdowns, t->played, 0.5)) : 0;
}

static bool has_only_hosts(const network_tree *tree, int node)
{
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        if (child >= tree->hosts)
            return false;
    return true;
}

/* Behind a backbone, all rounds carry the same in all, and all their matches are late, whoever meets whom. */
static double shared_rate(const search *s, const tournament *t)
{
    const double clearly_late = 1.2, alike = 1.1, few = 0.1;
    if (t->played == 0 || s->tree.at[t->node].is_mesh || !has_only_hosts(&s->tree, t->node))
        return 0;
    AUTO_FREE double *sums = allocate_zeroed(t->rounds, sizeof *sums),
                     *slowdowns = allocate_zeroed(t->played, sizeof *slowdowns);
    for (int i = 0; i < t->played; i++) {
        sums[t->matches[i].round] += 2 * t->matches[i].rate;
        slowdowns[i] = match_slowdown(s, t, &t->matches[i]);
    }
    double most = quantile(sums, t->rounds, 1 - few);
    bool is_shared =
        quantile(slowdowns, t->played, 2 * few) > clearly_late && most < alike * quantile(sums, t->rounds, few);
    return is_shared ? most : 0;
}

static void play_until(search *s, tournament *t, int rounds, bool stop_at_contention)
{
    while (t->rounds < rounds && !out_of_time(s) && !(stop_at_contention && tournament_shows_contention(s, t)))
        tournament_play_round(s, t);
}

void split_by_contention(search *s, int node)
{
    tournament t = tournament_new(s, node);
    int length = tournament_length(&t);
    if (t.count >= 4)
        play_until(s, &t, t.seats <= FEW_SEATS ? 2 * length : SCREENING_ROUNDS, true);
    /* A mesh has contention everywhere, and no pair worth waiting for. */
    if (s->tree.at[node].is_mesh && length > ENOUGH_ROUNDS)
        length = ENOUGH_ROUNDS;
    int most_rounds = (int)fmin(MOST_ROUND_ROBINS * length, ENOUGH_ROUNDS);
    bool found = false;
    for (bool goes_on = tournament_shows_contention(s, &t); goes_on;) {
        play_until(s, &t, (t.rounds + length) / length * length, false);
        /* A mild bottleneck may be a wrong guess at a real group, which more rounds would put right. */
        bool is_last = t.rounds >= most_rounds || out_of_time(s);
        found = try_clusters(s, &t, is_last && !s->tree.at[node].is_mesh ? ANY_BOTTLENECK : CLEAR_BOTTLENECK);
        goes_on = !found && !is_last;
    }
    s->tree.at[node].slowdown = found ? 0 : usual_slowdown(s, &t);
    s->tree.at[node].backbone = found ? 0 : shared_rate(s, &t);
    tournament_free(&t);
}
