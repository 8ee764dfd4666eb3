/* The steps of patterns/routes/pairwise.h. A turn starts once the receive of the turn `window` before it has ended. */
#include "patterns/routes/pairwise.h"
#include "collectives/alltoall/algorithms.h"

static void exchange(schedule *s, const choice *chosen, int rank, int *last_step)
{
    int ranks = s->call.ranks;
    int64_t block = s->call.count, window = choice_value(chosen, "window", 1);
    pairing peers = pairing_of(s->layout, chosen, rank);
    buffer source = s->call.in_place ? WORK : INPUT;
    if (s->call.in_place)
        schedule_local(s, rank, COPY, place_in(OUTPUT, 0), place_in(WORK, 0), ranks * block);
    for (int turn = 1; turn < ranks; turn++) {
        int from = pairing_sender(&peers, turn), to = pairing_receiver(&peers, turn);
        if (turn > window)
            schedule_wait_for(s, last_step[turn - window]);
        schedule_receive(s, rank, from, place_in(OUTPUT, from * block), block);
        last_step[turn] = schedule_of(s, rank)->steps.count - 1;
        if (turn > window)
            schedule_wait_for(s, last_step[turn - window]);
        schedule_send(s, rank, to, place_in(source, to * block), block);
    }
    if (!s->call.in_place)
        schedule_local(s, rank, COPY, place_in(INPUT, rank * block), place_in(OUTPUT, rank * block), block);
}

void alltoall_pairwise(schedule *s, const choice *chosen)
{
    int *last_step = NEW_ARRAY(int, s->call.ranks);
    EACH_KEPT_RANK (rank, s)
        exchange(s, chosen, rank, last_step);
    free(last_step);
}
