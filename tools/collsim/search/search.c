#include "search/search.h"

#include <math.h>

enum { LEAST_PIECE_BYTES = 2048 };

void search_rate(search *s, proposal *p)
{
    s->work += proposal_rate(p, &(rating_setup){s->net, s->call, s->skewed, FAR_BEHIND * s->best, s->projects});
    s->best = fmin(s->best, p->score);
    /* Twins have neighbours alike, and there is no end of them. */
    p->explored = has_better_twin(s->proposals, s->proposals->len, p);
}

bool search_may_cut(const search *s, int64_t segments)
{
    enum { LEAST_BYTES_FOR_EACH_SEGMENT = 32, ALWAYS_LONG_ENOUGH = 8192 };
    double blocks = longest_buffer_blocks(s->call.collective, s->call.ranks);
    double piece = blocks * s->call.count * s->call.unit / segments;
    return segments <= FEW_SEGMENTS ||
           piece >= (double)MIN(LEAST_BYTES_FOR_EACH_SEGMENT * segments, ALWAYS_LONG_ENOUGH);
}

double search_try(search *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    proposal next = {.sequence = (int)s->proposals->len};
    reason why;
    if (!choice_parse(s->call.collective, name, &next.chosen, &why) ||
        !(s->families >> (next.chosen.algorithm - s->call.collective->algorithms) & 1) ||
        !search_may_cut(s, choice_value(&next.chosen, "segments", 1)) ||
        !choice_serves(&next.chosen, s->net->layout, s->call, &why))
        return INFINITY;
    choice_name(&next.chosen, next.name);
    proposal *known = g_hash_table_lookup(s->by_name, next.name);
    if (known && (s->projects || !known->projected))
        return known->score;
    if (search_is_spent(s))
        return INFINITY;
    if (!known) {
        known = g_memdup2(&next, sizeof next);
        g_hash_table_insert(s->by_name, known->name, known);
        g_ptr_array_add(s->proposals, known);
    }
    search_rate(s, known);
    return known->score;
}

double search_vary(search *s, const choice *around, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char name[MAX_NAME_LENGTH];
    choice_name(around, name);
    return search_try(s, "%s:%s=%s", name, key, value);
}

const proposal *search_known(const search *s, const choice *chosen)
{
    char name[MAX_NAME_LENGTH];
    choice_name(chosen, name);
    return g_hash_table_lookup(s->by_name, name);
}

void search_offer(search *s, const choice *around, double guess, const char *name)
{
    char full[MAX_NAME_LENGTH];
    choice chosen;
    reason why;
    if (!choice_parse(s->call.collective, name, &chosen, &why))
        return;
    choice_name(&chosen, full);
    offers_add(&s->offers, search_known(s, around), guess, full);
}

double search_least_piece(const search *s)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double overhead = where->figures.send_overhead + where->figures.receive_overhead;
    return isinf(path.bandwidth) ? INFINITY : fmax(LEAST_PIECE_BYTES, overhead * path.bandwidth);
}
