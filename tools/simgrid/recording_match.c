#include "simgrid/recording.h"

#include "base/hash.h"

#include <mpi.h>
#include <string.h>

enum { NO_STEP = -1 };

/* The sends to one rank with one envelope, whose peer is their sender. `partner` strings them together. */
typedef struct {
    envelope envelope;
    int receiver; /* 1 + the rank; a slot of another rank is free */
    int next;
    int eager_receives, other_receives;
} send_queue;

typedef struct {
    recording *r;
    double eager_below;
    send_queue *queues; /* a hash table */
    size_t slots;
} matcher;

static send_queue *queue_of(const matcher *m, int receiver, envelope sent)
{
    size_t slot = scramble(hash_with(hash_with(sent.communicator, sent.tag), sent.peer));
    for (;; slot++) {
        send_queue *each = &m->queues[slot & (m->slots - 1)];
        if (each->receiver != 1 + receiver)
            *each = (send_queue){sent, 1 + receiver, NO_STEP};
        if (memcmp(&each->envelope, &sent, sizeof sent) == 0)
            return each;
    }
}

static bool is_eager(const matcher *m, const recorded_step *transfer)
{
    return (double)transfer->bytes < m->eager_below;
}

/* SMPI keeps eager messages and the others apart, and may swap two of them that have one envelope. */
static bool is_plain_pair(const matcher *m, send_queue *queue, const recorded_step *send, const recorded_step *receive)
{
    bool expects_eager = is_eager(m, receive);
    ++*(expects_eager ? &queue->eager_receives : &queue->other_receives);
    return send->bytes <= receive->bytes && is_eager(m, send) == expects_eager &&
           (queue->eager_receives == 0 || queue->other_receives == 0);
}

/* Algorithms that count their tags up from a negative one pass MPI_ANY_TAG by chance. That receive takes the send with
 * the same tag, unless one with a tag of 0 or more comes before that send or can overtake it. */
static bool takes_its_own_tag(const matcher *m, int send)
{
    const recorded_step *steps = m->r->steps.at;
    span of_sender = m->r->of_rank[m->r->transfers.rank[send]];
    for (int64_t other = of_sender.start; other < of_sender.end; other++)
        if (is_recorded_send(&steps[other]) && steps[other].envelope.peer == steps[send].envelope.peer &&
            steps[other].envelope.tag >= 0 && (other < send || is_eager(m, &steps[other]) != is_eager(m, &steps[send])))
            return false;
    return true;
}

/* `inbox` is the last send to the rank, and `partner` leads from each to the one before. */
static bool match_rank(const matcher *m, int rank, int inbox)
{
    const recorded_step *steps = m->r->steps.at;
    matching *pairs = &m->r->transfers;
    int unmatched = 0;
    for (int send = inbox, before; send != NO_STEP; send = before, unmatched++) {
        envelope sent = {pairs->rank[send], steps[send].envelope.tag, steps[send].envelope.communicator};
        send_queue *queue = queue_of(m, rank, sent);
        before = pairs->partner[send];
        pairs->partner[send] = queue->next;
        queue->next = send;
    }
    for (int receive = (int)m->r->of_rank[rank].start; receive < m->r->of_rank[rank].end; receive++) {
        if (steps[receive].kind != RECORDED_RECEIVE)
            continue;
        send_queue *queue = queue_of(m, rank, steps[receive].envelope);
        int send = queue->next;
        if (send == NO_STEP || !is_plain_pair(m, queue, &steps[send], &steps[receive]))
            return false;
        if (steps[receive].envelope.tag == MPI_ANY_TAG && !takes_its_own_tag(m, send))
            return false;
        queue->next = pairs->partner[send];
        pairs->partner[send] = receive;
        pairs->partner[receive] = send;
        unmatched--;
    }
    return unmatched == 0;
}

/* Gives the most that one rank gets. */
static int string_sends(recording *r, int *inbox)
{
    int *counts = NEW_ARRAY(int, r->layout->ranks), most = 0;
    for (int rank = 0; rank < r->layout->ranks; rank++)
        inbox[rank] = NO_STEP;
    for (int rank = 0; rank < r->layout->ranks; rank++)
        for (int number = (int)r->of_rank[rank].start; number < r->of_rank[rank].end; number++) {
            r->transfers.rank[number] = rank;
            if (!is_recorded_send(&r->steps.at[number]))
                continue;
            int receiver = r->steps.at[number].envelope.peer;
            r->transfers.partner[number] = inbox[receiver];
            inbox[receiver] = number;
            counts[receiver]++;
            most = GREATER(most, counts[receiver]);
        }
    free(counts);
    return most;
}

bool recording_match(recording *r, double eager_below)
{
    int count = r->steps.count, *inbox = NEW_ARRAY(int, r->layout->ranks);
    r->transfers = (matching){count, .rank = NEW_ARRAY(int, count), .partner = NEW_ARRAY(int, count)};
    matcher m = {r, eager_below, .slots = 2};
    for (int most = string_sends(r, inbox); m.slots <= 2 * (size_t)most;)
        m.slots *= 2;
    m.queues = NEW_ARRAY(send_queue, m.slots);
    bool matched = true;
    for (int rank = 0; rank < r->layout->ranks && matched; rank++)
        matched = match_rank(&m, rank, inbox[rank]);
    free(m.queues);
    free(inbox);
    return matched;
}
