#include "simgrid/recording.h"

typedef struct {
    int next;    /* step */
    int awaited; /* transfers of the wait that it is in */
} rank_position;

typedef struct {
    const recording *r;
    rank_position *ranks;
} recorded_play;

static action next_action(void *state, player *p, int rank, int ended)
{
    static const action_kind kinds[] = {[RECORDED_SEND] = DO_SEND,
                                        [RECORDED_BLOCKING_SEND] = DO_BLOCKING_SEND,
                                        [RECORDED_RECEIVE] = DO_RECEIVE,
                                        [RECORDED_REDUCE] = DO_REDUCE};
    const recording *r = ((recorded_play *)state)->r;
    rank_position *at = &((recorded_play *)state)->ranks[rank];
    at->awaited -= ended != NO_TRANSFER;
    while (at->awaited == 0 && at->next < r->of_rank[rank].end) {
        int number = at->next++;
        const recorded_step *each = &r->steps.at[number];
        if (each->kind == RECORDED_WAIT) {
            for (int i = 0; i < each->awaited.count; i++)
                player_watch(p, rank, r->awaited.at[each->awaited.first + i]);
            at->awaited = each->takes_one ? 1 : each->awaited.count;
        } else if (each->kind != RECORDED_COPY) {
            return (action){kinds[each->kind], number, each->envelope.peer, (double)each->bytes};
        }
    }
    return (action){at->awaited > 0 ? DO_WAIT : DO_RETURN};
}

play_outcome recording_play(const recording *r, const network_model *net, const play_options *options)
{
    recorded_play play = {r, NEW_ARRAY(rank_position, r->layout->ranks)};
    for (int rank = 0; rank < r->layout->ranks; rank++)
        play.ranks[rank].next = (int)r->of_rank[rank].start;
    play_outcome outcome = player_play(
        net, &(rank_program){r->layout, r->transfers.count, r->transfers.partner, next_action, &play}, options);
    free(play.ranks);
    return outcome;
}
