#include "cli/command.h"
#include "export/targets.h"
#include "store/store.h"
#include "support/drop_in.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text_file.h"

static exporter *find_exporter(const char *name)
{
    if (g_strcmp0(name, "coll") == 0)
        return export_coll;
    if (g_strcmp0(name, "openmpi") == 0)
        return export_openmpi;
    return g_strcmp0(name, "smpi") == 0 ? export_smpi : NULL;
}

static bool add_study(export_job *e, GPtrArray *stores, const char *dir, GError **error)
{
    store *st = store_open(dir, error);
    if (!st)
        return false;
    g_ptr_array_add(stores, st);
    const study *s = store_study(st);
    const collective *which = s->variant.collective;
    if (s->on_machine)
        return bad_input(error,
                         "%s holds measured times, and an export would add simulated ones between them; "
                         "`collsim tune` makes rules on a real machine",
                         dir);
    if (!which->call_mpi)
        return bad_input(error, "%s is a study of %s, which is not an MPI call; use coll_%s", dir, which->name,
                         which->name);
    for (guint i = 0; i < e->points->len; i++)
        if (POINT(e, i)->study->variant.collective == which)
            return bad_input(error, "%s is a second study of %s; give one for each collective", dir, which->name);
    g_autoptr(GPtrArray) rows = store_rows(st);
    for (guint i = 0; i < s->ranks->len; i++) {
        timings t = timings_new(s, (int)g_array_index(s->ranks, int64_t, i), rows);
        g_array_append_val(e->points, t);
    }
    return true;
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *target = NULL, *path = NULL;
    g_auto(GStrv) dirs = NULL;
    gboolean commutative = false, with_regret = false;
    const GOptionEntry entries[] = {
        {"to", 0, 0, G_OPTION_ARG_STRING, &target, "coll (libcoll's rules), openmpi or smpi", "NAME"},
        {"assume-commutative", 0, 0, G_OPTION_ARG_NONE, &commutative,
         "For openmpi and smpi: every operator of the program commutes", NULL},
        {"regret", 0, 0, G_OPTION_ARG_NONE, &with_regret, "For coll: also study up to 6 other sizes, and compare",
         NULL},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &path, "Write to this file, not to standard output", "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &dirs, NULL, NULL},
        {0}};
    g_autoptr(GOptionContext) context =
        g_option_context_new("DIR... - turn studies, one of each collective, into rules");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!command_parse(context, &argc, &argv, 0, error))
        return false;
    if (!dirs)
        return bad_input(error, "the study's directory is missing; make one with `collsim study --out DIR`");
    exporter *write = find_exporter(target);
    if (!write)
        return bad_input(error, "give --to coll, --to openmpi or --to smpi");

    g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_free);
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(timings));
    g_array_set_clear_func(points, (GDestroyNotify)timings_clear);
    export_job e = {points, commutative, path, with_regret};
    for (char **dir = dirs; *dir; dir++)
        if (!add_study(&e, stores, *dir, error))
            return false;
    if (!guard_output(path, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    bool written = write(&e, text, error);
    for (guint i = 0; i < points->len; i++)
        if (POINT(&e, i)->error) {
            g_clear_error(error);
            g_propagate_error(error, g_steal_pointer(&POINT(&e, i)->error));
            return false;
        }
    if (!written || !text_write_file(path, text->str, error))
        return false;
    if (write == export_coll)
        drop_in_note(path);
    return true;
}

const command command_export = {"export", "Turn a study into rules for libcoll, Open MPI or SMPI", run};
