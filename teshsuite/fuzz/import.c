/* A form feed parts the input into two files. Whatever imports must read back as a tree of switches. */
#include "fuzz.h"

#include "platform/import/import.h"
#include "platform/read/machine.h"
#include "platform/read/model.h"
#include "support/memfile.h"
#include "support/pattern.h"

static void check_platform(const imported_platform *imported)
{
    char *path = memfile_new(imported->xml, NULL);
    g_autoptr(findings) found = findings_new();
    g_autoptr(machine) m = machine_read(path, found);
    memfile_free(path);
    g_autoptr(GError) error = NULL;
    findings_are_clear(found, 1, &error);
    g_assert_no_error(error);
    g_assert(m->is_declared_tree && imported->compute_hosts->len > 0);
    for (guint i = 0; i < imported->compute_hosts->len; i++)
        g_assert(machine_find_host(m, imported->compute_hosts->pdata[i]) >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (pattern_matches("\\[[^]]*- *\\d{3}", text)) /* long ranges only slow the search */
        return 0;
    g_auto(GStrv) files = g_strsplit(text, "\f", 2);
    char *paths[3] = {NULL};
    for (int i = 0; files[i]; i++)
        paths[i] = memfile_new(files[i], NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(imported_platform) imported = paths[0] ? platform_import(paths, &(platform_options){0}, &error) : NULL;
    g_assert(!paths[0] || !imported != !error);
    if (imported)
        check_platform(imported);
    memfile_free(paths[0]);
    memfile_free(paths[1]);
    return 0;
}
