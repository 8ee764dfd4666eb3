#include "workload/number_table.h"

#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#include <string.h>

/* Which of the doubtful marks part two sizes. The first way that makes sense is taken. */
static const char *const ways[] = {", ", " ", ",", ""};

enum { MOST_CELLS = 2 * MOST_RANKS }; /* a rank and a size for each rank */

#define SEPARATORS " \t,;"

typedef struct {
    const char *marks;
    number_table table;
    int line;      /* the last that was read */
    GError *error; /* NULL if the file makes sense this way */
} reading;

void number_table_clear(number_table *table) { g_clear_pointer(&table->cells, g_array_unref); }

static bool is_group(const char *at) { return strspn(at, G_CSET_DIGITS) == DIGITS_IN_A_GROUP; }

/* Whether the character at `at`, which is not the first of its line, lies between two sizes. */
static bool parts_sizes(const char *at, const char *marks)
{
    if (!strchr(SEPARATORS, *at))
        return false;
    if (*at == ' ' && g_ascii_isalpha(at[strspn(at, " ")]))
        return false; /* a unit follows */
    bool may_group = strchr(", ", *at) && g_ascii_isdigit(at[-1]) && is_group(at + 1);
    return !may_group || strchr(marks, *at);
}

/* Gives the size's text, and moves past it. */
static char *take_field(const char **cursor, const char *marks)
{
    const char *start = *cursor, *end = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (end) {
        *cursor = end + 1;
        return g_strndup(start + 1, end - start - 1);
    }
    for (end = start + 1; *end && !parts_sizes(end, marks);)
        end++;
    *cursor = end;
    return g_strndup(start, end - start);
}

/* Moves to the next size. False if a cell was empty on the way, as in "8,,16". */
static bool skip_separator(const char **cursor)
{
    const char *at = *cursor + strspn(*cursor, " \t");
    at += *at == ',' || *at == ';';
    at += strspn(at, " \t");
    *cursor = at + strspn(at, SEPARATORS);
    return *cursor == at || !**cursor;
}

static bool parse_field(char *field, int64_t *value, GError **error)
{
    /* A bare size is whole, so its only comma cannot be a decimal one. */
    char *comma = field + strspn(field, G_CSET_DIGITS);
    bool grouped = comma - field <= DIGITS_IN_A_GROUP && *comma && strchr(", ", *comma) && is_group(comma + 1);
    if (grouped && *field == '0')
        return bad_input(error, "'%s' is not one size; write one on each line", field);
    if (grouped && *comma == ',' && !comma[1 + DIGITS_IN_A_GROUP])
        *comma = '_';
    return parse_listed_size(field, value, error);
}

/* What follows a comma or a space may belong to the size before it: 1 024, 4096,00 and 1,5 KiB. */
static bool may_start_size(const char *line, const char *at, GError **error)
{
    if (at - line < 2 || !strchr(", ", at[-1]) || !g_ascii_isdigit(at[-2]))
        return true;
    const char *before = at - 2;
    while (before > line && g_ascii_isdigit(before[-1]))
        before--;
    size_t digits = strspn(at, G_CSET_DIGITS);
    bool padded = *at == '0' && digits > 1 && *before != '0';
    bool fraction_of_unit = at[-1] == ',' && digits > 0 && g_ascii_isalpha(at[digits + strspn(at + digits, " ")]);
    return !(padded || fraction_of_unit) ||
           bad_input(error, "'%.*s' may be one size or two; write one on each line, with no comma or space in it",
                     (int)(at + digits - before), before);
}

static bool read_row(reading *r, const char *line)
{
    number_table *table = &r->table;
    int columns = 0;
    /* A spreadsheet saves an empty first column as a separator. */
    for (const char *at = line + strspn(line, SEPARATORS); *at; columns++) {
        table_cell cell = {.line = r->line};
        if (!may_start_size(line, at, &r->error))
            return false;
        g_autofree char *field = take_field(&at, r->marks);
        if (!parse_field(field, &cell.value, &r->error))
            return false;
        if (!skip_separator(&at))
            return bad_input(&r->error,
                             "a size is missing between two separators; write 0 for a rank that has nothing");
        if (table->cells->len == MOST_CELLS)
            return bad_input(&r->error, "there are sizes for more than %d ranks", MOST_RANKS);
        g_array_append_val(table->cells, cell);
    }
    if (columns > 0) {
        table->columns = table->rows == 0 || table->columns == columns ? columns : 0;
        table->rows++;
    }
    return true;
}

static reading read_one_way(char *const *lines, const char *marks)
{
    reading r = {.marks = marks, .table.cells = g_array_new(false, false, sizeof(table_cell))};
    for (bool fits = true; fits && lines[r.line];)
        fits = read_row(&r, lines[r.line++]);
    return r;
}

static void reading_clear(reading *r)
{
    number_table_clear(&r->table);
    g_clear_error(&r->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

static reading reading_steal(reading *r)
{
    reading taken = *r;
    *r = (reading){0};
    return taken;
}

/* A mark has one meaning in a file, so a single "4096,512" or "1,16" shows that commas part sizes. */
static bool may_group_thousands(char *const *lines, char mark)
{
    bool seen = false;
    for (; *lines; lines++) {
        int digits = 0;
        for (const char *at = *lines; *at; at++) {
            if (*at == mark && digits > 0 && g_ascii_isdigit(at[1])) {
                if (digits > DIGITS_IN_A_GROUP || !is_group(at + 1))
                    return false;
                seen = true;
            }
            digits = g_ascii_isdigit(*at) ? digits + 1 : 0;
        }
    }
    return seen;
}

/* The line where two readings that both make sense first differ, or 0. */
static int first_difference(const number_table *a, const number_table *b)
{
    for (guint i = 0; i < MIN(a->cells->len, b->cells->len); i++) {
        table_cell mine = g_array_index(a->cells, table_cell, i);
        if (mine.value != g_array_index(b->cells, table_cell, i).value)
            return mine.line;
    }
    return 0;
}

bool number_table_read(const char *path, char *const *lines, number_table *table, GError **error)
{
    bool commas = may_group_thousands(lines, ','), spaces = may_group_thousands(lines, ' ');
    g_auto(reading) best = read_one_way(lines, ways[0]);
    for (size_t i = 1; i < G_N_ELEMENTS(ways); i++) {
        if ((!commas && !strchr(ways[i], ',')) || (!spaces && !strchr(ways[i], ' ')))
            continue;
        g_auto(reading) other = read_one_way(lines, ways[i]);
        /* One rank alone has nothing to collect, so "128,256,512" can only be a list. */
        bool both = !best.error && !other.error && other.table.cells->len > 1;
        int line = both ? first_difference(&best.table, &other.table) : 0;
        if (line)
            return bad_input(error,
                             "%s:%d: in '%.60s', a comma or space may part sizes or group thousands; write one size on "
                             "each line, with neither in it",
                             path, line, lines[line - 1]);
        if (best.error && (!other.error || other.line > best.line)) {
            reading_clear(&best);
            best = reading_steal(&other);
        }
    }
    if (best.error)
        return bad_input(error, "%s:%d: %s", path, best.line, best.error->message);
    *table = reading_steal(&best).table;
    return true;
}
