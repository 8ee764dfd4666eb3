#include "fuzz.h"

#include "platform/read/radical.h"
#include "support/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) ranges = radical_parse(text, &error);
    g_assert(!ranges != !error);
    if (!ranges)
        return 0;
    g_assert(radical_count(ranges) >= 1 && radical_count(ranges) <= MOST_HOSTS);
    g_autofree char *canonical = radical_text(ranges);
    g_autoptr(GArray) again = radical_parse(canonical, NULL);
    g_assert(again && again->len == ranges->len);
    g_assert(memcmp(again->data, ranges->data, ranges->len * sizeof(number_range)) == 0);
    return 0;
}
