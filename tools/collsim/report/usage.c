/* The commands that repeat a study, and those that get its answer into a program. */
#include "collectives/facts.h"
#include "report/sections.h"
#include "report/shell_line.h"
#include "store/manifest.h"
#include "store/rebuild.h"
#include "support/drop_in.h"
#include "support/units.h"

#include <string.h>

static void add_limits(GString *command, const overview *view)
{
    bool limited = false;
    for (guint i = 0; i < view->rows->len; i++)
        limited |=
            result_at(view->rows, i)->status == STATUS_TIMEOUT || result_at(view->rows, i)->checked == TOO_BIG_TO_CHECK;
    if (!view->on_machine)
        shell_add_printf(command, "--timeout=%.15gs", view->study->timeout);
    if (limited)
        shell_add_printf(command, "--memory=%" G_GINT64_FORMAT, view->study->memory);
}

/* On the copies of the input files in `dir`. */
static GString *study_command(const overview *view, const char *dir, const GArray *sizes)
{
    const json_t *manifest = store_manifest(view->store);
    GString *command = g_string_new("collsim study");
    g_auto(GStrv) arguments = manifest_arguments(manifest, dir);
    shell_add_all(command, arguments);
    if (manifest_takes(manifest, "np"))
        shell_add_list(command, "--np", view->study->ranks);
    if (manifest_takes(manifest, "sizes"))
        shell_add_list(command, "--sizes", sizes);
    add_limits(command, view);
    return command;
}

/* It frees the command. */
static void add_command(page *p, const char *purpose, GString *command)
{
    page_add(p, "<pre class=\"%s\">%s</pre>\n", purpose, command->str);
    g_string_free(command, true);
}

void section_repeating(page *p, const overview *view)
{
    study_origin origin = manifest_origin(store_manifest(view->store));
    page_add(p,
             "<p>It was made by collsim %s with SimGrid %s. Its directory has copies of the input files, so run this "
             "there:</p>\n",
             origin.collsim_version, origin.simgrid_version);
    GString *command = study_command(view, "", view->study->sizes);
    g_auto(GStrv) launch = manifest_launch(store_manifest(view->store));
    shell_add_all(command, launch);
    add_command(p, "repeat", command);
}

static char *absolute_dir(const overview *view) { return g_canonicalize_filename(store_dir(view->store), NULL); }

/* Those of the study's options that start with one of the prefixes. */
static void add_options(GString *command, const overview *view, const char *const *prefixes)
{
    g_autofree char *dir = absolute_dir(view);
    g_auto(GStrv) arguments = manifest_arguments(store_manifest(view->store), dir);
    for (char **word = arguments; *word; word++)
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (g_str_has_prefix(*word, *prefix))
                shell_add(command, *word);
}

/* On the study's machine and placement, with the option that chooses the algorithms. */
static void add_simulated_run(page *p, const advice *a, const char *option, const char *value)
{
    static const char *const shared[] = {
        "--platform=", "--hostfile=", "--per-host=", "--map-by=", "--seed=", "--model=", "--oversubscribe", NULL};
    GString *command = g_string_new("collsim exec");
    add_options(command, a->overview, shared);
    if (option)
        shell_add_printf(command, "%s=%s", option, value);
    g_string_append_printf(command, " -n %d ./program", a->points.first->ranks);
    add_command(p, "simulate", command);
}

static void add_export(page *p, const advice *a, const char *rules)
{
    g_autofree char *dir = absolute_dir(a->overview);
    GString *command = g_string_new(NULL);
    if (a->is_for_one_size) {
        g_autoptr(GArray) size = g_array_append_val(g_array_new(false, false, sizeof(int64_t)), a->points.first->bytes);
        g_autoptr(GString) narrowed = study_command(a->overview, dir, size);
        g_autofree char *whole = dir;
        dir = g_strdup_printf("%s/only-%" G_GINT64_FORMAT, whole, a->points.first->bytes);
        shell_add_printf(narrowed, "--out=%s", dir);
        g_string_append_printf(command, "%s\n", narrowed->str);
    }
    shell_add(g_string_append(command, "collsim export"), dir);
    shell_add(command, "--to=coll");
    shell_add_printf(command, "--out=%s", rules);
    add_command(p, "prepare", command);
}

static void add_real_runs(page *p, const char *rules)
{
    static const struct {
        const char *name, *title;
    } libraries[] = {{"openmpi", "Open MPI"}, {"mpich", "MPICH"}, {"mpi", "the MPI that libcoll was built for"}};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *line = drop_in_command(libraries[i].name, rules);
        if (line)
            page_add(p, "<p>With %s, adding your usual options:</p>\n<pre class=\"%s\">%s</pre>\n", libraries[i].title,
                     libraries[i].name, line);
    }
}

static void use_by_rules(page *p, const advice *a)
{
    g_autofree char *dir = absolute_dir(a->overview), *rules = g_build_filename(dir, "rules.json", NULL);
    page_add(
        p, "<p>First turn the study into rules. They name %s, to within 2%% of the time above, or a faster one.</p>\n",
        a->is_for_one_size ? "the one algorithm" : "libcoll's best at each size");
    add_export(p, a, rules);
    page_add(p, "<p>Then run the unchanged program with the drop-in. The rules serve the study's rank counts and "
                "placement, and the MPI library keeps all other calls; <code>COLL_VERBOSE=1</code> tells which. On the "
                "simulated machine, for a program built with <code>smpicc</code>:</p>\n");
    add_simulated_run(p, a, "--rules", rules);
    add_real_runs(p, rules);
}

static void use_by_call(page *p, const advice *a)
{
    const point_summary *last = a->points.end - 1;
    while (!advised_row(a, last))
        last--;
    page_take(p, "<p>MPI has no such call, so link with libcoll, and pass it the winner for your size. For %s:</p>\n",
              format_size(last->bytes));
    page_add(p, "<pre>coll_%s(context, \"%s\", ...);</pre>\n", a->overview->study->variant.collective->name,
             advised_row(a, last)->algorithm);
    page_add(p, "<p>The winners follow the machine's levels, so describe those to libcoll:</p>\n");
    g_autofree char *dir = absolute_dir(a->overview), *described = g_build_filename(dir, "topology.json", NULL);
    GString *command = g_string_new("collsim platform topology");
    shell_add_printf(command, "%s/%s", dir, manifest_origin(store_manifest(a->overview->store)).platform_copy);
    shell_add(command, "-o");
    shell_add(command, described);
    shell_add_printf(g_string_append(command, "\nexport"), "COLL_TOPOLOGY=%s", described);
    add_command(p, "prepare", command);
    page_add(p, "<p>Then run the program as usual, or on the simulated machine:</p>\n");
    add_simulated_run(p, a, NULL, NULL);
}

static void use_by_tuning(page *p, const advice *a)
{
    const study *s = a->overview->study;
    g_autofree char *dir = absolute_dir(a->overview);
    page_add(
        p, "<p>One race is too little for rules. <code>tune</code> races libcoll's algorithms again, keeps those that "
           "beat the library by more than the noise, and prints its own gains and the line that runs your program. "
           "Run it in the same allocation:</p>\n");
    GString *command = g_string_new("collsim tune");
    shell_add_printf(command, "--collective=%s", s->variant.collective->name);
    if (s->variant.collective->counts != NO_DATA)
        shell_add_list(command, "--sizes", s->sizes);
    shell_add_printf(command, "--out=%s/tuned", dir);
    g_auto(GStrv) launch = manifest_launch(store_manifest(a->overview->store));
    shell_add_all(command, launch);
    add_command(p, "prepare", command);
}

static void use_by_setting(page *p, const advice *a)
{
    const point_summary *f = a->points.first;
    while (!advised_row(a, f))
        f++;
    const builtin_set *set = &facts_of(a->overview->study->variant.collective)->builtins;
    g_autofree char *setting = g_strdup_printf("%s:%s", set->setting ? set->setting : "smpi/coll-selector",
                                               advised_row(a, f)->algorithm + strlen(BUILTIN_PREFIX));
    page_add(p, "<p>Only SMPI has this algorithm, so it serves only a simulated program, built with "
                "<code>smpicc</code>. For a real one, repeat the study without <code>--algorithms</code>.</p>\n");
    add_simulated_run(p, a, "--cfg", setting);
}

void section_usage(page *p, const advice *a)
{
    bool is_in_mpi = a->overview->study->variant.collective->call_mpi;
    if (a->route == BY_RULES)
        use_by_rules(p, a);
    else if (a->route == BY_CALL || (a->route == BY_TUNING && !is_in_mpi))
        use_by_call(p, a);
    else if (a->route == BY_TUNING)
        use_by_tuning(p, a);
    else if (a->route == BY_SETTING)
        use_by_setting(p, a);
    else if (a->route == BY_OWN_CODE)
        page_add(p, "<p>The winner is your own plug-in. Call its function in place of MPI's.</p>\n");
    else
        page_add(p, "<p>There is no answer to use. Repeat the study with other <code>--algorithms</code>, or with more "
                    "<code>--memory</code> for its checks.</p>\n");
    page_explain_terms(p);
}
