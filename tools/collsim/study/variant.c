#include "study/variant.h"

#include <glib.h>

variant variant_usual(const collective *which)
{
    const element_type *type = element_types;
    while (!g_str_equal(type->name, which->has_operator ? "double" : "byte"))
        type++;
    return (variant){which, type, reductions, .seed = 1};
}

static trial header_of(const variant *v, int ranks, int64_t bytes)
{
    return (trial){.collective = catalog_index(v->collective),
                   .type = (int)(v->type - element_types),
                   .op = (int)(v->op - reductions),
                   .ranks = ranks,
                   .root = v->root,
                   .in_place = v->in_place,
                   .bytes = bytes,
                   .shared_bytes = v->load.shared,
                   .repeats = 1,
                   .seed = v->seed};
}

/* A sender draws its lengths as ranks do. In place, two ranks must have as much for each other. */
static int64_t *draw_for_pairs(const variant *v, int ranks, int64_t mean)
{
    int64_t *lengths = g_new(int64_t, length_count(v->collective, ranks));
    for (int64_t from = 0; from < ranks; from++) {
        g_autofree int64_t *drawn = sizes_draw(&v->load, ranks, mean, v->seed + from);
        for (int64_t to = 0; to < ranks; to++)
            lengths[from * ranks + to] = v->in_place && to < from ? lengths[to * ranks + from] : drawn[to];
    }
    return lengths;
}

trial *variant_trial(const variant *v, int ranks, int64_t bytes)
{
    g_autofree int64_t *lengths = NULL;
    if (v->collective->counts == PAIRS_KNOW)
        lengths = draw_for_pairs(v, ranks, bytes);
    else if (collective_is_uneven(v->collective))
        lengths = sizes_draw(&v->load, ranks, bytes, v->seed);
    trial header = header_of(v, ranks, bytes);
    return trial_new(&header, lengths);
}

call_shape variant_shape(const variant *v, int ranks, int64_t bytes)
{
    trial header = header_of(v, ranks, bytes);
    return trial_shape(&header);
}
