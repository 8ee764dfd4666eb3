#include "fuzz.h"

#include "support/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) sizes = parse_size_list(text, &error);
    g_assert(sizes ? sizes->len > 0 && !error : error != NULL);
    for (guint i = 0; sizes && i < sizes->len; i++) {
        int64_t bytes = g_array_index(sizes, int64_t, i), again;
        g_autofree char *shown = format_size(bytes);
        g_assert(bytes >= 0 && parse_size(shown, &again, NULL) && again == bytes);
    }
    g_autoptr(GArray) counts = parse_count_list(text, NULL);
    for (guint i = 0; counts && i < counts->len; i++)
        g_assert(g_array_index(counts, int64_t, i) >= 1 && g_array_index(counts, int64_t, i) <= MOST_RANKS);
    return 0;
}
