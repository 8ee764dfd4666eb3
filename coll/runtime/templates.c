#include "runtime/templates.h"

#include "base/hash.h"

enum {
    CHANGES_BEFORE_TEMPLATES = 8,
    LONGEST_BLOCK = 64 << 10, /* beside longer ones, building a schedule takes no time */
    CLASS_DIGITS = 3          /* one template serves the sizes that round up to the same leading binary digits */
};

static int64_t size_class(int64_t bytes)
{
    int shift = 0;
    while (bytes >> shift >= 1 << CLASS_DIGITS)
        shift++;
    return divide_up(bytes, INT64_C(1) << shift) << shift;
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
    uint64_t key = scramble(hash_with(hash_with(hash_with(chosen->key, bytes), shape->unit), shape->commutative)) | 1;
    template_verdict *known = &context->templates.verdicts[(key >> 1) % TEMPLATE_VERDICTS];
    if (known->key != key)
        *known = (template_verdict){key, cuts_no_block(context, chosen, *shape, bytes)};
    return known->has_template;
}

int64_t template_for(coll_context *context, const choice *chosen, call_shape *shape)
{
    template_history *history = &context->templates;
    int64_t count = shape->count, bytes = count * shape->unit;
    if (shape->starts || chosen->algorithm->direct || count <= 1 || bytes == 0 || bytes > LONGEST_BLOCK)
        return 1;
    if (history->changes < CHANGES_BEFORE_TEMPLATES) {
        history->changes += bytes != history->latest_bytes;
        history->latest_bytes = bytes;
        return 1;
    }
    if (!has_template(context, chosen, shape, size_class(bytes)))
        return 1;
    shape->count = 1;
    shape->unit = size_class(bytes);
    return count;
}
