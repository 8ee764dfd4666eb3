#include "cli/command.h"
#include "collectives/facts.h"
#include "output/formats.h"
#include "output/grid.h"
#include "study/options.h"

static const char *restrictions(const collective *which, const algorithm *entry)
{
    static const char *const texts[] = {[0] = "",
                                        [NEEDS_COMMUTATIVE] = "commutative",
                                        [NEEDS_TORUS] = "torus",
                                        [NEEDS_COMMUTATIVE | NEEDS_TORUS] = "commutative, torus"};
    return texts[which->has_operator ? entry->needs : entry->needs & ~NEEDS_COMMUTATIVE];
}

static json_t *describe(const collective *which, const char *name, const char *needs, const char *summary)
{
    return json_pack("{ss ss ss ss s[]}", "collective", which->name, "algorithm", name, "needs", needs, "summary",
                     summary, "parameters");
}

static void add_json(const collective *which, json_t *rows)
{
    for (const algorithm *entry = which->algorithms; entry->name; entry++) {
        json_t *row = describe(which, entry->name, restrictions(which, entry), entry->summary);
        for (const parameter *each = entry->parameters; each < entry->parameters + MAX_PARAMETERS && each->name; each++)
            json_array_append_new(
                json_object_get(row, "parameters"),
                json_pack("{ss ss ss}", "name", each->name, "default", each->fallback, "help", each->help));
        json_array_append_new(rows, row);
    }
    for (const builtin *each = facts_of(which)->builtins.rows; each && each->name; each++)
        json_array_append_new(rows, describe(which, each->name, "", each->summary));
}

static void add_line(grid *g, const char *collective_name, const char *name, const char *needs, const char *summary)
{
    grid_add_all(g, (const char *[]){collective_name, name, needs, summary, NULL});
}

static void add_lines(const collective *which, grid *g)
{
    for (const algorithm *entry = which->algorithms; entry->name; entry++) {
        add_line(g, which->name, entry->name, restrictions(which, entry), entry->summary);
        for (const parameter *each = entry->parameters; each < entry->parameters + MAX_PARAMETERS && each->name;
             each++) {
            g_autofree char *setting = g_strdup_printf("  :%s=%s", each->name, each->fallback);
            g_autofree char *help = g_strconcat("  ", each->help, NULL);
            add_line(g, "", setting, "", help);
        }
    }
    for (const builtin *each = facts_of(which)->builtins.rows; each && each->name; each++)
        add_line(g, which->name, each->name, "", each->summary);
}

/* `wanted` is NULL for all. */
static bool is_listed(const collective *which, const collective *wanted)
{
    return wanted ? which == wanted : facts_of(which) != NULL;
}

static void print_as_table(const collective *wanted)
{
    grid g = grid_new("llll");
    add_line(&g, "collective", "algorithm", "needs", "summary");
    for (int i = 0; catalog[i]; i++)
        if (is_listed(catalog[i], wanted))
            add_lines(catalog[i], &g);
    grid_print(&g, stdout);
}

static void print_as_data(const collective *wanted, output_format format)
{
    json_auto_t *rows = json_array();
    for (int i = 0; catalog[i]; i++)
        if (is_listed(catalog[i], wanted))
            add_json(catalog[i], rows);
    print_rows(rows, format, stdout);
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
    if (format == FORMAT_TABLE)
        print_as_table(wanted);
    else
        print_as_data(wanted, format);
    return true;
}

const command command_list = {"list", "List algorithms, their parameters and restrictions", run};
