#include "search/recipes.h"

#include "patterns/rounds/nearby_plans.h"
#include "patterns/rounds/script.h"

#include <math.h>

enum { LEAST_SLICE_BYTES = 512 };

int most_ports(const search *s)
{
    const layout_node *torus = layout_torus(s->net->layout);
    return torus && s->call.commutative && s->call.unit > 0 ? torus->dimensions : 1;
}

int usual_awaited(const search *s)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double held = path.latency * path.bandwidth + search_least_piece(s);
    double blocks = longest_buffer_blocks(s->call.collective, s->call.ranks),
           bytes = blocks * s->call.count * s->call.unit;
    bool matters = !search_plays_fair(s) && 2 * held < fmin(bytes, (double)MAX_MESSAGE_BYTES / AWAITED_STEP);
    return matters ? 1 << (int)ceil(log2(held)) : 0;
}

bool recipe_is_projected(const search *s, const recipe *r)
{
    return s->projects && is_worth_projecting(s->call.ranks, r->segments);
}

int owners_like(const search *s, width_kind kind)
{
    const layout *where = s->net->layout;
    if (where->host_count == where->ranks || has_block_per_rank(s->call.collective))
        return 0;
    int ranks = level_widths(where, !s->call.commutative, kind).at[0];
    return ranks < level_widths(where, !s->call.commutative, WIDEST).at[0] ? ranks : 0;
}

bool recipe_is_allowed(const search *s, const recipe *r)
{
    int64_t blocks = longest_buffer_blocks(s->call.collective, s->call.ranks), slices = (int64_t)r->segments * r->ports;
    if (!plan_suits(&r->stages, s->call) || r->segments < 1 || r->segments > MOST_SEGMENTS ||
        r->ports > most_ports(s) || !search_may_cut(s, r->segments))
        return false;
    return slices == 1 ||
           (s->call.count >= slices && blocks * s->call.count * s->call.unit >= LEAST_SLICE_BYTES * slices);
}

void add_other_segments(const search *s, const recipe *around, recipe_list *nearby)
{
    int now = around->segments, stride = search_plays_fair(s) ? 0 : MAX(1, now / 4);
    const int segments[] = {2 * now, now / 2, now + stride, now - stride};
    for (int i = 0; i < COUNT_OF(segments); i++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].segments = segments[i];
    }
}

void add_nearby_recipes(const search *s, const recipe *around, recipe_list *nearby)
{
    add_other_segments(s, around, nearby);
    for (int ports = 1; ports <= most_ports(s); ports++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].ports = ports;
    }
    plan_list plans = nearby_plans(&around->stages, s->net->layout, !search_plays_fair(s));
    for (int i = 0; i < plans.count; i++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].stages = plans.at[i];
    }
    free(plans.at);
}
