#include "store/made_by.h"

#include "simgrid/ranks.h"
#include "simgrid/release.h"
#include "store/fields.h"
#include "support/json_fields.h"

#include <dlfcn.h>

/* Whoever edits an algorithm gets other times from the same version, so the code itself is part of a study. */
static const char *build_digest(void)
{
    static char digest[SHORT_DIGEST + 1];
    if (*digest)
        return digest;
    Dl_info library;
    dladdr(__extension__(void *) ranks_run, &library);
    const char *const programs[] = {"/proc/self/exe", library.dli_fname};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(GMappedFile) code = g_mapped_file_new(programs[i], false, NULL);
        if (code)
            g_checksum_update(sum, (guchar *)g_mapped_file_get_contents(code), (gssize)g_mapped_file_get_length(code));
    }
    g_strlcpy(digest, g_checksum_get_string(sum), sizeof digest);
    return digest;
}

json_t *made_by_present(void)
{
    simgrid_release simgrid = simgrid_loaded_release();
    return json_pack("{ss ss so}", "collsim", COLLSIM_VERSION, "build", build_digest(), "simgrid",
                     json_sprintf("%d.%d.%d", simgrid.major, simgrid.minor, simgrid.patch));
}

char *made_by_difference(const json_t *made_by)
{
    json_auto_t *present = made_by_present();
    if (!has_text(made_by, "collsim", text_at(present, "collsim")))
        return g_strconcat("collsim ", text_at(made_by, "collsim"), NULL);
    if (!has_text(made_by, "simgrid", text_at(present, "simgrid")))
        return g_strconcat("SimGrid ", text_at(made_by, "simgrid"), NULL);
    return json_equal(made_by, present) ? NULL : g_strdup("another build of collsim");
}
