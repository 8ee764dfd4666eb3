#include "workload/sizes_file.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"
#include "workload/number_table.h"

#include <string.h>

enum { MOST_FILE_BYTES = 64 << 20 };

/* Other headings are not skipped, since "KiB" or "particles" would change what the numbers mean. */
#define SIZE_HEADING "(sizes?|bytes|sizes?[ _]*(in[ _])?[(\\[]?(bytes|B)[)\\]]?)"
#define HEADING "^[\",;\\s]*(ranks?[\",;\\s]+)?" SIZE_HEADING "[\",;\\s]*$"

/* A spreadsheet's failed cell would pass for a comment, and its rank would be lost. */
#define FAILED_CELL "^[^#\\n]*\\K#(N/A|NAME\\?|(DIV/0|NULL|NUM|REF|VALUE)!)"

static GArray *new_sizes(void) { return g_array_new(false, false, sizeof(listed_size)); }

static table_cell cell_at(const number_table *table, int row, int column)
{
    return g_array_index(table->cells, table_cell, row * table->columns + column);
}

static char **first_filled(char **lines)
{
    while (*lines && !(*lines)[strspn(*lines, " \t,;")])
        lines++;
    return lines;
}

static bool has_no_failed_cell(const char *path, const char *text, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new(FAILED_CELL, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start, line = 1;
    if (!g_regex_match(form, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return true;
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    g_autofree char *cell = g_match_info_fetch(match, 0);
    return bad_input(error, "%s:%d: %s is a spreadsheet's error; put the size there", path, line, cell);
}

/* Blanks the heading, if there is one. */
static bool take_heading(const char *path, char **lines, bool *names_ranks, GError **error)
{
    char **first = first_filled(lines);
    *names_ranks = false;
    if (!*first || !g_ascii_isalpha((*first)[strspn(*first, "\" \t,;")]))
        return true;
    if (!g_regex_match_simple(HEADING, *first, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return bad_input(error,
                         "%s:%d: '%.60s' is neither sizes nor a known heading; the columns must be 'bytes' or "
                         "'rank,bytes', and a comment starts with #",
                         path, (int)(first - lines) + 1, *first);
    *names_ranks = strcasestr(*first, "rank");
    **first = '\0';
    return true;
}

/* Python and JSON put a list in brackets. */
static void drop_brackets(char **lines)
{
    char *first = *first_filled(lines), *last = first;
    for (; *lines; lines++)
        if (**lines)
            last = *lines;
    if (first && *first == '[' && g_str_has_suffix(last, "]"))
        *first = last[strlen(last) - 1] = ' ';
}

/* Whether a column counts its rows, from anywhere, or is so low throughout that it may be ranks in another order or
 * with some missing. */
static bool may_be_ranks(const number_table *table, int column)
{
    bool counts = true, low = true;
    for (int row = 0; row < table->rows; row++) {
        int64_t value = cell_at(table, row, column).value;
        counts &= value == cell_at(table, 0, column).value + row;
        low &= value <= 2 * (int64_t)table->rows;
    }
    return counts || low;
}

static bool first_row_counts(const number_table *table)
{
    bool counts = table->rows > 1 && table->columns > 1 && cell_at(table, 0, 0).value <= 1;
    for (int column = 1; counts && column < table->columns; column++)
        counts = cell_at(table, 0, column).value == cell_at(table, 0, 0).value + column;
    return counts;
}

/* Rows of a rank and its size, in any order. Ranks count from 0 or from 1. */
static GArray *sizes_by_rank(const char *path, const number_table *table, GError **error)
{
    int first_rank = 1;
    for (int row = 0; row < table->rows; row++)
        if (cell_at(table, row, 0).value == 0)
            first_rank = 0;
    g_autoptr(GArray) sizes = g_array_set_size(g_array_new(false, true, sizeof(listed_size)), table->rows);
    for (int row = 0; row < table->rows; row++) {
        table_cell rank = cell_at(table, row, 0);
        int64_t index = rank.value - first_rank;
        if (index >= table->rows || g_array_index(sizes, listed_size, index).line) {
            bad_input(error,
                      "%s:%d: the first column looks like ranks, but %" G_GINT64_FORMAT
                      " %s; give each rank once, or only one size on each line",
                      path, rank.line, rank.value, index >= table->rows ? "leaves a gap" : "comes twice");
            return NULL;
        }
        g_array_index(sizes, listed_size, index) = (listed_size){cell_at(table, row, 1).value, rank.line};
    }
    return g_steal_pointer(&sizes);
}

static bool is_plain_list(const char *path, const number_table *table, bool names_ranks, GError **error)
{
    int line = g_array_index(table->cells, table_cell, 0).line;
    if (names_ranks)
        return bad_input(error, "%s:%d: the heading calls for a rank and a size on every line", path, line);
    if (first_row_counts(table))
        return bad_input(error, "%s:%d: this line may be ranks or sizes; give one size on each line", path, line);
    for (int column = 0; table->rows > 1 && table->columns > 1 && column < table->columns; column++)
        if (may_be_ranks(table, column))
            return bad_input(error, "%s:%d: column %d may not be sizes; give each line a size, or a rank and a size",
                             path, line, column + 1);
    return true;
}

/* A table of ranks that lost a size must not pass for a list. Gives the first line that is not a pair, or 0. */
static int line_of_broken_pair(const number_table *table)
{
    const table_cell *cells = (const table_cell *)(void *)table->cells->data;
    int broken = 0, row = 0;
    for (guint first = 0, end = 0; first < table->cells->len; first = end, row++) {
        while (end < table->cells->len && cells[end].line == cells[first].line)
            end++;
        if (cells[first].value != cells[0].value + row)
            return 0;
        if (end - first != 2 && !broken)
            broken = cells[first].line;
    }
    return broken;
}

static GArray *sizes_of_table(const char *path, const number_table *table, bool names_ranks, GError **error)
{
    int broken = table->columns == 0 ? line_of_broken_pair(table) : 0;
    if (broken) {
        bad_input(error, "%s:%d: the first column looks like ranks, but this line is not a rank and a size", path,
                  broken);
        return NULL;
    }
    if (table->columns == 2 && (names_ranks || (table->rows > 1 && may_be_ranks(table, 0))))
        return sizes_by_rank(path, table, error);
    if (!is_plain_list(path, table, names_ranks, error))
        return NULL;
    GArray *sizes = new_sizes();
    for (guint i = 0; i < table->cells->len; i++) {
        table_cell cell = g_array_index(table->cells, table_cell, i);
        listed_size size = {cell.value, cell.line};
        g_array_append_val(sizes, size);
    }
    return sizes;
}

static GArray *read_sizes(const char *path, GError **error)
{
    g_autofree char *text = text_read_lines(path, MOST_FILE_BYTES, error);
    if (!text || !has_no_failed_cell(path, text, error))
        return NULL;
    g_auto(GStrv) lines = text_split_lines(text);
    bool names_ranks;
    if (!take_heading(path, lines, &names_ranks, error))
        return NULL;
    drop_brackets(lines);
    g_auto(number_table) table = {0};
    if (!number_table_read(path, lines, &table, error))
        return NULL;
    if (table.rows == 0) {
        bad_input(error, "%s has no sizes; give one for each rank", path);
        return NULL;
    }
    GArray *sizes = sizes_of_table(path, &table, names_ranks, error);
    if (sizes && sizes->len > MOST_RANKS) {
        bad_input(error, "%s has sizes for more than %d ranks", path, MOST_RANKS);
        g_clear_pointer(&sizes, g_array_unref);
    }
    return sizes;
}

/* The sizes that a study made by version 0.1.0 ran on. There every space before a digit parted two sizes. */
static GArray *read_sizes_of_first_release(const char *path, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, MOST_FILE_BYTES, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = text_split_lines(text->str);
    GArray *sizes = new_sizes();
    for (int line = 0; lines[line]; line++) {
        g_autofree char *plain = text_plain(lines[line]);
        g_auto(GStrv) items = g_regex_split_simple("\\s*,\\s+|\\s+(?![A-Za-z\\s])", plain, 0, 0);
        listed_size size = {.line = line + 1};
        for (char **item = items; *item && parse_size(*item, &size.bytes, NULL); item++)
            g_array_append_val(sizes, size);
    }
    return sizes;
}

GArray *sizes_file_read(const char *path, int stored_ranks, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    g_autoptr(GArray) sizes = read_sizes(path, &refusal);
    if (stored_ranks && (!sizes || (int)sizes->len != stored_ranks)) {
        g_autoptr(GArray) as_stored = read_sizes_of_first_release(path, NULL);
        if (as_stored && (int)as_stored->len == stored_ranks)
            return g_steal_pointer(&as_stored);
    }
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return g_steal_pointer(&sizes);
}
