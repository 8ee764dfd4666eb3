#include "cli/command.h"
#include "report/comparison.h"
#include "report/sections.h"
#include "report/study_page.h"
#include "report/sweep_page.h"
#include "store/sweep_file.h"
#include "support/problem.h"
#include "support/units.h"
#include "support/whole_option.h"

#define COMPARISON_FOLDER "comparison"
enum { NOT_GIVEN = G_MININT, ANY = -1 };

typedef struct {
    const char *folder;
    int ranks;
    int64_t bytes;
    bool chooses_point, may_simulate;
} report_request;

static char *report_one(const char *dir, const report_request *r, GError **error)
{
    g_autoptr(overview) view = overview_open(dir, dir, r->may_simulate, error);
    if (!view || !page_may_write(r->folder, error))
        return NULL;
    const point_summary *explained = point_to_explain(view, r->ranks, r->bytes);
    if (view->on_machine && r->chooses_point)
        bad_input(error, "%s holds measured times, and only a simulation has a timeline; leave out --np and --size",
                  dir);
    else if (!explained && r->chooses_point)
        bad_input(error, "%s has no winner at that --np and --size; give a point of the study", dir);
    else
        return write_study_page(view, r->may_simulate && !view->on_machine ? explained : NULL, r->folder, error);
    return NULL;
}

/* The directory's own name, or its path if another has that name too. NULL if it is given twice. */
static char *label_of(char **dirs, const char *dir)
{
    g_autofree char *path = g_canonicalize_filename(dir, NULL), *name = g_filename_display_basename(path);
    for (char **other = dirs; *other; other++) {
        g_autofree char *its_path = g_canonicalize_filename(*other, NULL);
        g_autofree char *its_name = g_filename_display_basename(its_path);
        if (*other != dir && g_str_equal(its_path, path))
            return NULL;
        if (*other != dir && g_str_equal(its_name, name))
            return g_filename_display_name(dir);
    }
    return g_steal_pointer(&name);
}

static char *report_several(char **dirs, const report_request *r, GError **error)
{
    g_autoptr(GPtrArray) studies = g_ptr_array_new_with_free_func((GDestroyNotify)overview_free);
    for (char **dir = dirs; *dir; dir++) {
        g_autofree char *label = label_of(dirs, *dir);
        if (!label)
            bad_input(error, "%s is given twice; give different studies to compare", *dir);
        overview *view = label ? overview_open(*dir, label, r->may_simulate, error) : NULL;
        if (!view)
            return NULL;
        g_ptr_array_add(studies, view);
    }
    return page_may_write(r->folder, error) ? write_comparison(studies, r->folder, error) : NULL;
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *out = NULL, *size = NULL;
    g_auto(GStrv) dirs = NULL;
    int ranks = NOT_GIVEN;
    gboolean no_timeline = false;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
         "Write report.html and figures/ there (default: DIR, or " COMPARISON_FOLDER " for several)", "FOLDER"},
        whole_option("np", &ranks, "The timeline's rank count (default: the largest)", "N"),
        {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The timeline's size (default: that of the largest gain)", "SIZE"},
        {"no-timeline", 0, 0, G_OPTION_ARG_NONE, &no_timeline, "Leave it out, and simulate nothing", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &dirs, NULL, NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("DIR... - write a study's report, or compare several");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!command_parse(context, &argc, &argv, 0, error))
        return false;
    if (!dirs)
        return bad_input(error, "the study's directory is missing; make one with `collsim study --out DIR`");
    bool compares = dirs[1] != NULL;
    const char *usual_folder = compares ? COMPARISON_FOLDER : dirs[0];
    report_request r = {.folder = out ? out : usual_folder,
                        .ranks = ranks == NOT_GIVEN ? ANY : MAX(ranks, 0),
                        .bytes = ANY,
                        .chooses_point = ranks != NOT_GIVEN || size,
                        .may_simulate = !no_timeline};
    if (size && !parse_size(size, &r.bytes, error))
        return blame_option(error, "--size");
    if (out && !*out)
        return bad_input(error, "--out is empty; give a folder");
    bool is_sweep = !compares && holds_sweep(dirs[0]);
    if ((compares || is_sweep) && r.chooses_point)
        return bad_input(error, "--np and --size choose the timeline of one study, and a comparison has none");
    g_autofree char *path = is_sweep   ? write_sweep_page(dirs[0], r.folder, r.may_simulate, error)
                            : compares ? report_several(dirs, &r, error)
                                       : report_one(dirs[0], &r, error);
    if (path)
        puts(path);
    return path != NULL;
}

const command command_report = {"report", "Write a study's report, or compare several on one page", run};
