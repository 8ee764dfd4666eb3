#include "schedule/matching.h"

/* Strings the sends to each rank together by sender, in order. `partner` holds the string until it is used. */
static void queue_sends(const schedule *s, matching *m, int *inbox)
{
    for (int rank = 0; rank < s->rank_count; rank++)
        inbox[rank] = -1;
    for (int number = m->count - 1; number >= 0; number--) {
        const step *each = matching_step(s, m, number);
        m->partner[number] = -1;
        if (each->kind == SEND) {
            m->partner[number] = inbox[each->peer];
            inbox[each->peer] = number;
        }
    }
}

static bool match_receives(const schedule *s, matching *m, int rank, int inbox, int *next_from, reason *why)
{
    int unmatched = 0;
    for (int send = inbox, sender = -1; send >= 0; sender = m->rank[send], send = m->partner[send], unmatched++)
        if (m->rank[send] != sender)
            next_from[m->rank[send]] = send;
    for (int number = m->first[rank]; number < m->first[rank + 1]; number++) {
        const step *receive = matching_step(s, m, number);
        if (receive->kind != RECEIVE)
            continue;
        int send = next_from[receive->peer];
        const step *sent = send < 0 ? NULL : matching_step(s, m, send);
        if (!sent || m->rank[send] != receive->peer || sent->peer != rank || sent->sequence != receive->sequence)
            return because(why, "rank %d waits for a message that rank %d never sends", rank, receive->peer);
        if (sent->count != receive->count)
            return because(why, "ranks %d and %d disagree on a message's length", receive->peer, rank);
        next_from[receive->peer] = m->partner[send];
        m->partner[send] = number;
        m->partner[number] = send;
        unmatched--;
    }
    return unmatched == 0 || because(why, "rank %d never receives a message that is sent to it", rank);
}

bool matching_find(const schedule *s, matching *m, reason *why)
{
    int ranks = s->rank_count;
    *m = (matching){.first = NEW_ARRAY(int, ranks + 1)};
    for (int rank = 0; rank < ranks; rank++)
        m->count = m->first[rank + 1] = m->first[rank] + s->ranks[rank].steps.count;
    m->rank = NEW_ARRAY(int, m->count);
    m->partner = NEW_ARRAY(int, m->count);
    int *inbox = NEW_ARRAY(int, ranks), *next_from = NEW_ARRAY(int, ranks);
    for (int rank = 0; rank < ranks; rank++) {
        next_from[rank] = -1;
        for (int number = m->first[rank]; number < m->first[rank + 1]; number++)
            m->rank[number] = rank;
    }
    queue_sends(s, m, inbox);
    bool matched = true;
    for (int rank = 0; rank < ranks && matched; rank++)
        matched = match_receives(s, m, rank, inbox[rank], next_from, why);
    free(inbox);
    free(next_from);
    return matched;
}

void matching_free(matching *m)
{
    free(m->first);
    free(m->rank);
    free(m->partner);
}
