#include "fuzz.h"

#include "support/quantity.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    for (quantity_kind kind = QUANTITY_BANDWIDTH; kind <= QUANTITY_SIZE; kind++) {
        g_autoptr(GError) error = NULL;
        quantity read, again;
        if (!quantity_parse(kind, text, &read, &error)) {
            g_assert(error);
            continue;
        }
        g_autofree char *readable = quantity_readable_text(&read);
        g_assert(isfinite(read.value) && quantity_parse(kind, readable, &again, NULL));
        g_assert(!again.respelled && fabs(again.value - read.value) <= 1e-15 * fabs(read.value));
    }
    return 0;
}
