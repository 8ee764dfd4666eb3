#include "cli/command.h"
#include "report/sections.h"
#include "support/problem.h"
#include "support/units.h"
#include "support/whole_option.h"

static char *title_of(const study *s)
{
    g_autofree char *platform = g_filename_display_basename(machine_path(s->machine));
    char *title = g_strdup_printf("%s on %s", s->variant.collective->name, s->on_machine ? "a real machine" : platform);
    *title = g_ascii_toupper(*title);
    return title;
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *out = NULL, *size = NULL;
    int ranks = -1;
    gboolean no_timeline = false;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Write report.html and figures/ there (default: DIR)", "FOLDER"},
        whole_option("np", &ranks, "The timeline's rank count (default: the largest)", "N"),
        {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The timeline's size (default: that of the largest gain)", "SIZE"},
        {"no-timeline", 0, 0, G_OPTION_ARG_NONE, &no_timeline, "Leave it out, and simulate nothing", NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("DIR - write a study's report");
    g_option_context_add_main_entries(context, entries, NULL);
    int64_t bytes = -1;
    if (!command_parse(context, &argc, &argv, 1, error))
        return false;
    if (size && !parse_size(size, &bytes, error)) {
        g_prefix_error(error, "--size: ");
        return false;
    }
    if (out && !*out)
        return bad_input(error, "--out is empty; give a folder");
    g_autoptr(store) st = store_open(argv[1], error);
    if (!st || !page_may_write(out ? out : argv[1], error))
        return false;
    g_autoptr(overview) d = overview_new(store_rows(st));
    d->on_machine = store_study(st)->on_machine;
    if (d->on_machine && (ranks != -1 || size))
        return bad_input(
            error, "%s holds measured times, and only a simulation has a timeline; leave out --np and --size", argv[1]);
    const finding *explained = point_to_explain(d, ranks, bytes);
    if (!explained && (ranks != -1 || size))
        return bad_input(error, "%s has no winner at that --np and --size; give a point of the study", argv[1]);

    g_autofree char *title = title_of(store_study(st));
    g_auto(page) p = page_begin(title);
    section_advice(&p, d);
    section_ranking(&p, d);
    if (explained && !no_timeline && !d->on_machine && !p.error)
        section_why(&p, d, store_study(st), explained);
    section_failures(&p, d);
    section_setting(&p, d, st);
    g_autofree char *path = page_write(&p, out ? out : argv[1], error);
    if (path)
        puts(path);
    return path != NULL;
}

const command command_report = {"report", "Write a study's report, with its figures", run};
