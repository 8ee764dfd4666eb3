#include "search/offers.h"

#include <math.h>
#include <string.h>

/* A change that leads nowhere counts as this much worse. */
static const double WORST_RATIO = 1.6;

typedef struct lessons {
    int count;
    double least_ratio;
    double expected; /* the least ratio, and nearer to 1 while there are few */
} lessons;

offer_list offers_new(void)
{
    return (offer_list){g_ptr_array_new_with_free_func(g_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void offers_free(offer_list *offers)
{
    g_ptr_array_unref(offers->open);
    g_hash_table_unref(offers->lessons);
}

static bool is_border(char c) { return c == ':' || c == '-' || c == '\0'; }

/* The words in which two names differ: "segments=2 > segments=4". */
static char *change_between(const char *before, const char *after)
{
    int start = 0, old_end = (int)strlen(before), new_end = (int)strlen(after);
    for (int i = 0; before[i] && before[i] == after[i]; i++)
        start = before[i] == ':' || before[i] == '-' ? i : start;
    for (int i = old_end, j = new_end; i > start && j > start && before[i] == after[j]; i--, j--)
        if (is_border(before[i])) {
            old_end = i;
            new_end = j;
        }
    return g_strdup_printf("%.*s > %.*s", old_end - start, before + start, new_end - start, after + start);
}

void offers_add(offer_list *offers, const proposal *around, double guess, const char *name)
{
    g_autofree char *change = change_between(around->name, name);
    lessons *learnt = g_hash_table_lookup(offers->lessons, change);
    if (!learnt) {
        learnt = g_new0(lessons, 1);
        g_hash_table_insert(offers->lessons, g_steal_pointer(&change), learnt);
    }
    size_t length = strlen(name) + 1;
    offer *added = g_malloc(sizeof *added + length);
    *added = (offer){around, around->projected, around->score, guess, learnt};
    memcpy(added->name, name, length);
    g_ptr_array_add(offers->open, added);
}

double offer_promise(const offer *each)
{
    return each->score * (each->lessons->count > 0 ? each->lessons->expected : each->guess);
}

offer *offers_best(const offer_list *offers, const algorithm *family, const proposal *around)
{
    offer *best = NULL;
    for (guint i = 0; i < offers->open->len; i++) {
        offer *each = offers->open->pdata[i];
        if ((!family || each->around->chosen.algorithm == family) && (!around || each->around == around) &&
            (!best || offer_promise(each) < offer_promise(best)))
            best = each;
    }
    return best;
}

void offers_settle(offer_list *offers, offer *rated, double score)
{
    lessons *learnt = rated->lessons;
    double ratio = fmin(score / rated->score, WORST_RATIO);
    learnt->least_ratio = learnt->count++ > 0 ? fmin(learnt->least_ratio, ratio) : ratio;
    learnt->expected = pow(learnt->least_ratio, learnt->count / (learnt->count + 1.0));
    g_ptr_array_remove(offers->open, rated);
}

void offers_drop_projected(offer_list *offers)
{
    for (guint i = offers->open->len; i-- > 0;)
        if (((const offer *)offers->open->pdata[i])->beside_projection)
            g_ptr_array_remove_index(offers->open, i);
}
