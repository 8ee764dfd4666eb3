#include "cli/command.h"
#include "collectives/catalog.h"
#include "output/formats.h"
#include "output/grid.h"
#include "runner/builtins.h"
#include "study/options.h"
#include "study/results.h"

static const char *restrictions(const algorithm *entry)
{
    static const char *const texts[] = {[0] = "",
                                        [NEEDS_COMMUTATIVE] = "commutative",
                                        [NEEDS_TORUS] = "torus",
                                        [NEEDS_COMMUTATIVE | NEEDS_TORUS] = "commutative, torus"};
    return texts[entry->needs];
}

static json_t *describe(const collective *which, const char *name, const char *needs, const char *summary)
{
    return json_pack("{ss ss ss ss s[]}", "collective", which->name, "algorithm", name, "needs", needs, "summary",
                     summary, "parameters");
}

static void add_rows(const collective *which, json_t *rows)
{
    for (const algorithm *entry = which->algorithms; entry->name; entry++) {
        json_t *row = describe(which, entry->name, restrictions(entry), entry->summary);
        for (const parameter *each = entry->parameters; each < entry->parameters + MAX_PARAMETERS && each->name; each++)
            json_array_append_new(
                json_object_get(row, "parameters"),
                json_pack("{ss ss ss}", "name", each->name, "default", each->fallback, "help", each->help));
        json_array_append_new(rows, row);
    }
    for (const builtin *each = builtins; each->name; each++)
        if (each->collective == which)
            json_array_append_new(rows, describe(which, each->name, "", each->summary));
}

static void print_list(const json_t *rows)
{
    grid g = grid_new("llll");
    const char *const columns[] = {"collective", "algorithm", "needs", "summary"};
    for (int column = 0; column < COUNT_OF(columns); column++)
        grid_add(&g, "%s", columns[column]);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *parameters = json_object_get(row, "parameters");
        for (int column = 0; column < COUNT_OF(columns); column++)
            grid_add(&g, "%s", row_text(row, columns[column]));
        for (size_t j = 0; j < json_array_size(parameters); j++) {
            const json_t *each = json_array_get(parameters, j);
            grid_add(&g, "%s", "");
            grid_add(&g, "  :%s=%s", row_text(each, "name"), row_text(each, "default"));
            grid_add(&g, "%s", "");
            grid_add(&g, "  %s", row_text(each, "help"));
        }
    }
    grid_print(&g, stdout);
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *only = NULL, *format_name = NULL;
    const GOptionEntry entries[] = {
        {"collective", 0, 0, G_OPTION_ARG_STRING, &only, "Only this collective's", "NAME"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "table (default), csv or json", "NAME"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("- list algorithms, their parameters and restrictions");
    g_option_context_add_main_entries(context, entries, NULL);
    output_format format;
    const collective *wanted = NULL;
    if (!command_parse(context, &argc, &argv, 0, error) || !parse_output_format(format_name, &format, error) ||
        (only && !parse_collective(only, &wanted, error)))
        return false;
    json_auto_t *rows = json_array();
    for (int i = 0; catalog[i]; i++)
        if (!only || catalog[i] == wanted)
            add_rows(catalog[i], rows);
    if (format == FORMAT_TABLE)
        print_list(rows);
    else
        print_results(rows, format, stdout);
    return true;
}

const command command_list = {"list", "List algorithms, their parameters and restrictions", run};
