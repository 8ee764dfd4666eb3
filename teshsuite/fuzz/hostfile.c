#include "fuzz.h"

#include "placement/hostfile.h"
#include "support/memfile.h"
#include "support/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static machine *m;
    if (!m) {
        g_autoptr(findings) found = findings_new();
        m = machine_read(SOURCE_DIR "/platforms/backbone.xml", found);
    }
    g_autofree char *text = fuzz_text(data, size);
    char *path = memfile_new(text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) runs = hostfile_read(m, path, &error);
    g_assert(runs ? runs->len > 0 && !error : g_str_has_prefix(error->message, path));
    memfile_free(path);
    for (guint i = 0; runs && i < runs->len; i++) {
        slot_run run = g_array_index(runs, slot_run, i);
        g_assert(run.host >= 0 && run.host < machine_host_count(m) && run.slots >= 0 && run.slots <= MOST_RANKS);
    }
    return 0;
}
