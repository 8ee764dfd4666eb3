#include "workload/arrival_rows.h"

#include "support/csv.h"
#include "support/pattern.h"
#include "support/problem.h"

#define TIME "[-+]?[0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)?(?: ?" TIME_UNIT ")?"

/* As a program prints it: "rank 3 arrived at 0.000012 s". */
#define LOG_LINE "^[^0-9]*\\brank[ =:]*([0-9]+)\\b[^0-9]*?[ =:](" TIME ")$"

#define COMMENTS "(?:[ \\t]*(?:#.*)?\\n)*"
#define HEADING_WORD \
    "(?:call|iteration|step|ranks?|host|arrival|offset|delay|time|in|[mun]?s|(?:milli|micro|nano)?seconds)(?![a-z])"
/* The last comment before the first number, if it has only such words. The groups leave its # out. */
#define COMMENTED_HEADING "\\A(" COMMENTS ")[ \\t]*#[ \\t]*((?:" HEADING_WORD "[-_,;()\\[\\] \\t]*)+\\n[ \\t]*[-.0-9])"

static GRegex *form(const char *pattern) { return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL); }

/* Replaces the matches in each line. Gives how many lines had any. */
static int rewrite(char **lines, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) sought = form(pattern);
    int count = 0;
    for (char **line = lines; *line; line++) {
        if (!g_regex_match(sought, *line, 0, NULL))
            continue;
        g_autofree char *old = *line;
        *line = g_regex_replace(sought, old, -1, 0, replacement, 0, NULL);
        count++;
    }
    return count;
}

/* Without comments, but with tabs, which may stand for empty cells. A spreadsheet's #N/A is no comment. */
static GStrv plain_lines(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GStrv lines = g_strsplit(valid, "\n", -1);
    rewrite(lines, "#(?!N/A|NAME\\?|(DIV/0|NULL|NUM|REF|VALUE)!).*|^\"?sep=.\"?$", "");
    rewrite(lines, "[\\x{a0}\\x{202f}]", " "); /* spaces that do not break */
    rewrite(lines, "^ +|[ \\t]+$", "");
    return lines;
}

/* numpy.savetxt and gnuplot's users put the heading in a comment, and its unit must not be lost. */
static char *uncomment_heading(const char *text)
{
    g_autoptr(GRegex) heading = g_regex_new(COMMENTED_HEADING, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    char *changed = g_regex_replace(heading, text, -1, 0, "\\1\\2", 0, NULL);
    return changed ? changed : g_strdup(text);
}

static bool has_number(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        const char *text = cells->pdata[i];
        if (g_ascii_isdigit(text[strspn(text, "-+.")]))
            return true;
    }
    return false;
}

/* The last line has numbers, whatever stands above them. */
static char separator_of(char *const *lines)
{
    const char *last = "";
    for (; *lines; lines++)
        last = strpbrk(*lines, G_CSET_DIGITS) ? *lines : last;
    for (const char *mark = "\t;|"; *mark; mark++)
        if (strchr(last, *mark))
            return *mark;
    return strchr(last, ',') || strchr(last, '"') ? ',' : ' ';
}

/* No rank has a time such as 000012, so in "0,000012" the comma is a decimal one. */
static bool has_decimal_commas(char *const *lines)
{
    g_autoptr(GRegex) single = form("^-?[0-9]+(,[0-9]+)?(e[-+]?[0-9]+)? ?[^0-9,]*$|^[^0-9,]*$"),
                      padded = form(",0[0-9]");
    bool is_shown = false;
    for (; *lines; lines++) {
        if (!g_regex_match(single, *lines, 0, NULL))
            return false;
        is_shown |= g_regex_match(padded, *lines, 0, NULL) || (g_ascii_isalpha(**lines) && !strpbrk(*lines, ", "));
    }
    return is_shown;
}

/* Python, JSON and numpy put a call in brackets, and may break it over lines. This gives each call one line. */
static void join_lists(char **lines)
{
    g_autoptr(GString) call = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(call, "%s ", *line);
        bool ends = strchr(*line, ']') || !line[1];
        g_free(*line);
        *line = g_strdup(ends ? call->str : "");
        if (ends)
            g_string_truncate(call, 0);
    }
    rewrite(lines, "\\][ ,\\t]*\\[", "\n");
    rewrite(lines, "[][, \\t]+", "\t");
    rewrite(lines, "(?m)^\\t|\\t$", "");
}

/* Rewrites logs, lists and spaced columns as rows of cells, and gives what parts the cells. */
static char make_cells(char **lines)
{
    char **first = lines;
    while (*first && !**first)
        first++;
    if (rewrite(lines, LOG_LINE, "\\1\t\\2") > 0) {
        rewrite(lines, "^(?![0-9]+\\t" TIME "$).*", ""); /* the program's other output */
        return '\t';
    }
    if (*first && **first == '[') {
        join_lists(lines);
        return '\t';
    }
    rewrite(lines, "^([0-9]+) *: *", "\\1\t"); /* "3: 12 us", as srun --label prints it */
    char separator = has_decimal_commas(lines) ? ';' : separator_of(lines);
    if (separator != ' ')
        return separator;
    /* A space parts cells, unless it is inside "12 us", "delay (ms)", "time in ms" or "arrival time". */
    rewrite(lines, " +(?! |[(\\[]|in |" TIME_UNIT "\\b|(?<=arrival )time)", "\t");
    return '\t';
}

static void clear_row(void *row) { g_clear_pointer(&((cell_row *)row)->cells, g_ptr_array_unref); }

void cell_table_clear(cell_table *table)
{
    clear_row(&table->heading);
    g_clear_pointer(&table->rows, g_array_unref);
}

static bool names_a_column(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (pattern_matches("^(ranks?|arrival|offset|delay)([^a-z ]|$| ?[(\\[])", cells->pdata[i]))
            return true;
    return false;
}

/* Adds a row of units to the heading above it. False if it is none. */
static bool join_units(const cell_row *heading, const cell_row *row)
{
    for (guint i = 0; i < row->cells->len; i++)
        if (!heading->cells || i >= heading->cells->len ||
            !pattern_matches("^[(\\[]?(" TIME_UNIT "|-|units?)?[)\\]]?$", cell_text(row, i)))
            return false;
    for (guint i = 0; i < row->cells->len; i++) {
        g_autofree char *name = g_strdup(cell_text(heading, i));
        if (!pattern_matches("s[)\\]]?$|sec", cell_text(row, i)) || g_str_has_suffix(name, cell_text(row, i)))
            continue;
        g_free(heading->cells->pdata[i]);
        heading->cells->pdata[i] = g_strconcat(name, " ", cell_text(row, i), NULL);
    }
    return true;
}

bool arrival_rows_read(const char *path, const char *text, cell_table *table, GError **error)
{
    g_autofree char *with_heading = uncomment_heading(text);
    g_auto(GStrv) lines = plain_lines(with_heading);
    table->separator = make_cells(lines);
    table->rows = g_array_new(false, false, sizeof(cell_row));
    g_array_set_clear_func(table->rows, clear_row);
    g_autofree char *joined = g_strjoinv("\n", lines);
    for (csv_cursor cursor = {joined, table->separator, 1}; *cursor.at;) {
        cell_row row = {(int)cursor.line};
        if (!(row.cells = csv_next_record(&cursor, error))) {
            g_prefix_error(error, "%s:%d: ", path, row.line);
            return false;
        }
        bool is_heading = table->rows->len == 0 && !has_number(row.cells);
        if (row.cells->len == 0 || (is_heading && join_units(&table->heading, &row))) {
            clear_row(&row);
        } else if (is_heading || (!table->heading.cells && names_a_column(row.cells))) {
            /* What stands above it is a title. */
            g_array_set_size(table->rows, 0);
            clear_row(&table->heading);
            table->heading = row;
        } else {
            g_array_append_val(table->rows, row);
        }
    }
    return table->rows->len > 0 || bad_input(error, "%s has no times; give one for each rank", path);
}
