/* The steps of an itinerary (patterns/routes/routes.h). Block number i lies at place i of the WORK buffer. */
#include "collectives/alltoall/algorithms.h"
#include "patterns/routes/routes.h"

static run_list runs_of(schedule *s, const int *numbers, int count)
{
    run_list runs = {0};
    for (int i = 0; i < count; i++)
        schedule_add_run(s, &runs, (span){numbers[i] * s->call.count, (numbers[i] + 1) * s->call.count});
    return runs;
}

static void send_blocks(schedule *s, int rank, int to, const int *numbers, int count)
{
    run_list runs = runs_of(s, numbers, count);
    int64_t length = count * s->call.count;
    place source = runs.count == 1 ? place_in(WORK, s->runs.at[runs.first].start) : schedule_scratch(s, rank, length);
    if (runs.count > 1)
        schedule_pack(s, rank, WORK, runs, source);
    schedule_send(s, rank, to, source, length);
}

static void follow(schedule *s, int rank, const itinerary *own)
{
    int64_t block = s->call.count;
    schedule_local(s, rank, COPY, schedule_input(s, rank), place_in(WORK, 0), s->call.ranks * block);
    for (const route_message *each = own->messages.at; each < own->messages.at + own->messages.count; each++)
        if (each->sends)
            send_blocks(s, rank, each->peer, own->sent.at + each->first, each->count);
        else
            schedule_receive(s, rank, each->peer, place_in(WORK, each->first * block), each->count * block);
    schedule_pack(s, rank, WORK, runs_of(s, own->delivered, s->call.ranks), place_in(OUTPUT, 0));
}

static void follow_all(schedule *s, const choice *chosen, routing how)
{
    span kept = {s->first_rank, s->first_rank + s->rank_count};
    const itinerary *all = itineraries_for(s->patterns, s->layout, chosen, how, kept);
    EACH_KEPT_RANK (rank, s)
        follow(s, rank, &all[rank - s->first_rank]);
}

void alltoall_bruck(schedule *s, const choice *chosen) { follow_all(s, chosen, BY_DISTANCE); }
void alltoall_levels(schedule *s, const choice *chosen) { follow_all(s, chosen, BY_GROUPS); }
