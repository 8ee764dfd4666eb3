#include "search/recipes.h"

#include "patterns/rounds/nearby_plans.h"
#include "patterns/rounds/script.h"

enum { LEAST_SLICE_BYTES = 512 };

int most_ports(const search *s)
{
    const layout_node *torus = layout_torus(s->net->layout);
    return torus && s->call.commutative && s->call.unit > 0 ? torus->dimensions : 1;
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

static void vary_slices(const search *s, const recipe *around, recipe_list *nearby)
{
    int now = around->segments, stride = search_plays_fair(s) ? 0 : MAX(1, now / 4);
    const int segments[] = {2 * now, now / 2, now + stride, now - stride};
    for (int i = 0; i < COUNT_OF(segments); i++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].segments = segments[i];
    }
    for (int ports = 1; ports <= most_ports(s); ports++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].ports = ports;
    }
}

void add_nearby_recipes(const search *s, const recipe *around, recipe_list *nearby)
{
    vary_slices(s, around, nearby);
    plan_list plans = nearby_plans(&around->stages, s->net->layout, !search_plays_fair(s));
    for (int i = 0; i < plans.count; i++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].stages = plans.at[i];
    }
    free(plans.at);
}
