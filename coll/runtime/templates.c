#include "runtime/templates.h"

#include "base/hash.h"

#include <limits.h>

enum {
    CHANGES_BEFORE_TEMPLATES = 2,
    LONGEST_BLOCK = 1 << (SIZE_POWERS - 1), /* beside longer ones, building a schedule takes no time */
    /* A call's rent is its block's bytes and so many more for the latency. Growing a tree takes about as long as
     * gathering PRICE_OF_A_TREE bytes from each rank. */
    RENT_FOR_LATENCY = 128,
    PRICE_OF_A_TREE = 16 << 10,
    MOST_MISFIT = 8 /* the ratio between a size and that of a tree that it borrows */
};

/* One template serves the sizes that round up to the same power of two. */
static int size_power(int64_t bytes)
{
    return bytes > 1 ? (int)sizeof(long long) * CHAR_BIT - __builtin_clzll(bytes - 1) : 0;
}

/* The first rank leads in every hierarchy, so it sees any cut. The count is odd, so that halves show. */
static bool cuts_no_block(coll_context *context, const choice *chosen, call_shape shape, int64_t bytes)
{
    shape.count = divide_up(bytes, shape.unit) | 1;
    shape.root = 0;
    shape.in_place = false;
    if (!choice_serves(chosen, context->layout, shape, &context->error))
        return false;
    schedule *first = choice_own_schedule(chosen, context->layout, shape, 0, &context->patterns);
    bool whole = true;
    for (int i = 0; i < first->ranks->steps.count; i++)
        whole &= first->ranks->steps.at[i].count % shape.count == 0;
    schedule_free(first);
    return whole;
}

static bool has_template(coll_context *context, const choice *chosen, const call_shape *shape, int64_t bytes)
{
    uint64_t key = scramble(hash_with(chosen->key + bytes, 2 * shape->unit + shape->commutative)) | 1;
    template_verdict *known = &context->templates.verdicts[(key >> 1) % TEMPLATE_VERDICTS];
    if (known->key != key)
        *known = (template_verdict){key, cuts_no_block(context, chosen, *shape, bytes)};
    return known->has_template;
}

/* Gives the size whose tree serves the call, or 0 for its own. */
static int64_t borrow_tree(template_history *history, int power, bool is_repeated)
{
    int *paid = &history->rent_paid[power];
    if (*paid >= PRICE_OF_A_TREE)
        return 0;
    int64_t bytes = INT64_C(1) << power, borrowed = history->borrowed_bytes;
    bool fits = GREATER(bytes, borrowed) <= MOST_MISFIT * LESSER(bytes, borrowed);
    *paid += fits && !is_repeated ? RENT_FOR_LATENCY + (int)bytes : PRICE_OF_A_TREE;
    if (*paid < PRICE_OF_A_TREE)
        return borrowed;
    history->borrowed_bytes = bytes;
    return 0;
}

/* The history goes by bytes alone, so that it is the same on all ranks whatever their elements. */
int64_t template_for(coll_context *context, const choice *chosen, call_shape *shape)
{
    template_history *history = &context->templates;
    int64_t count = shape->count, bytes = count * shape->unit;
    if (shape->starts || chosen->algorithm->direct || bytes == 0 || bytes > LONGEST_BLOCK)
        return 1;
    bool is_repeated = bytes == history->latest_bytes;
    history->latest_bytes = bytes;
    if (history->changes < CHANGES_BEFORE_TEMPLATES) {
        history->changes += !is_repeated;
        history->borrowed_bytes = bytes;
        return 1;
    }
    int power = size_power(bytes);
    shape->fitted_bytes = borrow_tree(history, power, is_repeated);
    if (!has_template(context, chosen, shape, INT64_C(1) << power)) {
        shape->fitted_bytes = 0;
        return 1;
    }
    shape->count = 1;
    shape->unit = INT64_C(1) << power;
    return count;
}
