#include "fit/read/read.h"

#include "fit/read/benchmark_text.h"
#include "fit/read/collective_csv.h"
#include "support/text_file.h"

enum { LARGEST_FILE = 32 << 20 };

bool measurements_read(measurements *all, const char *path, GError **error)
{
    g_autofree char *text = text_read_lines(path, LARGEST_FILE, error);
    if (!text)
        return false;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (benchmark_text_recognises(valid))
        return benchmark_text_read(all, path, valid, error);
    return collective_csv_read(all, path, valid, error);
}
