#include "workload/arrival_file.h"

#include "rules/profile_file.h"
#include "support/pattern.h"
#include "support/problem.h"
#include "support/quantity.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"
#include "workload/arrival_rows.h"

#include <math.h>

enum { MOST_FILE_BYTES = 64 << 20, NO_COLUMN = -1 };

/* Other words are not passed over, since "cycles" or "wait" would change what the numbers mean. */
#define TIME_WORDS \
    "(?:arrivals?|arrived?|offsets?|delays?|late|lateness|skew|entry|enter|start|time|timestamp|wtime|mpi|t|at|in)"
#define TIME_HEADING "^(?=.)(?:" TIME_WORDS "[-_ ./]*)*[(\\[]?(" TIME_UNIT ")?[)\\]]?$"
#define RANK_HEADING "^(mpi[_ ]?)?(ranks?|proc|process|pe|task)([_ ]?id)?$"
#define CALL_HEADING "^(call|iter|iteration|step|round|draw|rep|run)([_ ]?id)?$"
#define WIDE_HEADING "^(r|rank)[_ ]?0$"

/* One rank's entry into one call. Clocks that count from 1970 need more digits than a double has. */
typedef struct {
    long double seconds;
    int64_t call, rank;
    int line;
} entry_time;

typedef struct {
    const char *path;
    cell_table table;
    int rank_column, call_column, time_column;
    double scale;     /* of the heading's unit, or 0 */
    bool shows_scale; /* some time has a unit or a fraction */
    bool has_decimal_comma, has_decimal_point;
    GArray *times;
} reading;

static void reading_clear(reading *r)
{
    cell_table_clear(&r->table);
    g_array_unref(r->times);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

/* In seconds, of a text that matches TIME_UNIT. */
static double scale_of(const char *unit)
{
    g_autofree char *plain = g_utf8_strdown(unit, -1);
    if (*plain == 's')
        return 1;
    if (*plain == 'n')
        return 1e-9;
    return *plain == 'm' && !g_str_has_prefix(plain, "micro") ? 1e-3 : 1e-6;
}

static bool take_time_column(reading *r, int column, GError **error)
{
    const cell_row *heading = &r->table.heading;
    g_auto(GStrv) groups = pattern_groups(TIME_HEADING, cell_text(heading, column));
    if (!groups)
        return true;
    if (r->time_column != NO_COLUMN)
        return bad_input(error, "%s:%d: either '%s' or '%s' may be the arrival; keep one", r->path, heading->line,
                         cell_text(heading, r->time_column), cell_text(heading, column));
    r->scale = *groups[1] ? scale_of(groups[1]) : 0;
    r->time_column = column;
    return true;
}

static bool read_heading(reading *r, GError **error)
{
    const cell_row *heading = &r->table.heading;
    if (pattern_matches(WIDE_HEADING, cell_text(heading, 0)))
        return true;
    for (int column = 0; column < (int)heading->cells->len; column++)
        if (pattern_matches(RANK_HEADING, cell_text(heading, column)))
            r->rank_column = column;
        else if (pattern_matches(CALL_HEADING, cell_text(heading, column)))
            r->call_column = column;
        else if (!take_time_column(r, column, error))
            return false;
    if (r->time_column == NO_COLUMN)
        return bad_input(
            error, "%s:%d: no column is named like 'arrival_us' or 'delay (ms)'; rename one, or start a comment with #",
            r->path, heading->line);
    /* A unit alone may stand over rows of any form. */
    if (heading->cells->len == 1)
        r->time_column = NO_COLUMN;
    bool has_index = heading->cells->len == 2 && !*cell_text(heading, 0);
    return heading->cells->len == 1 || r->rank_column != NO_COLUMN || has_index ||
           bad_input(error, "%s:%d: no column is named 'rank'; add one, or keep only the times", r->path,
                     heading->line);
}

static bool is_whole(const char *text) { return *text && !text[strspn(text, G_CSET_DIGITS)]; }

/* Without names: two columns are a rank and its time, if the first has only whole numbers. */
static bool starts_with_ranks(const cell_table *table)
{
    for (guint i = 0; i < table->rows->len; i++)
        if (cell_row_at(table, i)->cells->len > 2 || !is_whole(cell_text(cell_row_at(table, i), 0)))
            return false;
    return table->rows->len > 1 && cell_row_at(table, 0)->cells->len == 2;
}

static char *with_decimal_point(reading *r, const char *text, GError **error)
{
    bool has_comma = pattern_matches("^-?[0-9]{1,3}(\\.[0-9]{3})*,[^,.]*$|^-?[0-9]+,[^,.]*$", text);
    r->has_decimal_comma |= has_comma;
    r->has_decimal_point |= !has_comma && strchr(text, '.');
    if (pattern_matches("^-?[1-9][0-9]{0,2},[0-9]{3}(?![0-9e.,])", text)) {
        bad_input(error, "'%s' may have a decimal comma or group thousands; write a point, or no comma", text);
        return NULL;
    }
    if (r->has_decimal_comma && r->has_decimal_point) {
        bad_input(error,
                  "some times have a decimal comma and some a point, which may group thousands; use only points");
        return NULL;
    }
    GString *plain = g_string_new(text);
    if (has_comma) {
        g_string_replace(plain, ".", "", 0);
        g_string_replace(plain, ",", ".", 0);
    }
    return g_string_free(plain, false);
}

static bool parse_time(reading *r, const char *text, long double *seconds, GError **error)
{
    if (!*text)
        return bad_input(error, "a time is missing");
    g_autofree char *plain = with_decimal_point(r, text, error);
    if (!plain)
        return false;
    quantity time;
    if (!quantity_parse(QUANTITY_TIME, plain, &time, error))
        return false;
    long double number = strtold(time.number, NULL);
    r->shows_scale |= *time.unit || number != floorl(number);
    *seconds = *time.unit ? time.value : number * (r->scale > 0 ? r->scale : 1);
    return true;
}

static bool parse_index(const cell_row *row, int column, const char *noun, int64_t *index, GError **error)
{
    if (column == NO_COLUMN)
        return true;
    const char *text = cell_text(row, column), *at = text;
    bool is_number = text_take_number(&at, G_MAXINT, index);
    at += *at == '.' || *at == ',' ? 1 + strspn(at + 1, "0") : 0;
    return (is_number && !*at) || bad_input(error, "'%.40s' is not the number of a %s", text, noun);
}

static bool read_row(reading *r, guint index, bool is_call, GError **error)
{
    const cell_row *row = cell_row_at(&r->table, index), *heading = &r->table.heading;
    if (heading->cells && heading->cells->len > 1 && row->cells->len > heading->cells->len)
        return bad_input(error, "there are more cells than the heading has; write decimals with a point");
    if (!is_call && r->time_column == NO_COLUMN && row->cells->len > 1)
        return bad_input(error, "this line has several cells, and the first has one; write decimals with a point");
    for (guint column = 0; column < (is_call ? row->cells->len : 1); column++) {
        entry_time time = {.call = is_call ? index : 0, .rank = is_call ? column : index, .line = row->line};
        if (!parse_index(row, r->rank_column, "rank", &time.rank, error) ||
            !parse_index(row, r->call_column, "call", &time.call, error) ||
            !parse_time(r, cell_text(row, r->time_column == NO_COLUMN ? column : (guint)r->time_column), &time.seconds,
                        error))
            return false;
        g_array_append_val(r->times, time);
    }
    return true;
}

static bool read_times(reading *r, GError **error)
{
    if (r->table.heading.cells && !read_heading(r, error))
        return false;
    if (r->time_column == NO_COLUMN && starts_with_ranks(&r->table)) {
        r->rank_column = 0;
        r->time_column = 1;
    }
    bool rows_are_calls = r->time_column == NO_COLUMN && cell_row_at(&r->table, 0)->cells->len > 1;
    for (guint i = 0; i < r->table.rows->len; i++)
        if (!read_row(r, i, rows_are_calls, error)) {
            g_prefix_error(error, "%s:%d: ", r->path, cell_row_at(&r->table, i)->line);
            return false;
        }
    return true;
}

static int by_call_and_rank(const void *left, const void *right)
{
    const entry_time *a = left, *b = right;
    return a->call != b->call ? COMPARE(a->call, b->call) : COMPARE(a->rank, b->rank);
}

/* Each call must have each rank once. Ranks count from 0 or from 1. */
static bool find_shape(const reading *r, arrival_table *table, GError **error)
{
    const entry_time *times = (const entry_time *)(void *)r->times->data;
    int count = (int)r->times->len, first_rank = times[0].rank == 1;
    for (int start = 0, end = 0; start < count; start = end, table->calls++) {
        for (; end < count && times[end].call == times[start].call; end++)
            if (times[end].rank < first_rank + end - start)
                return bad_input(error, "%s:%d: rank %d comes twice; name a column 'call' for several calls%s", r->path,
                                 times[end].line, (int)times[end].rank,
                                 r->table.separator == ',' ? ", and write decimals with a point" : "");
            else if (times[end].rank > first_rank + end - start)
                return bad_input(error, "%s:%d: rank %d is here, but rank %d has no time", r->path, times[end].line,
                                 (int)times[end].rank, first_rank + end - start);
        if (start > 0 && end - start != table->ranks)
            return bad_input(error, "%s:%d: this call has %d ranks, and the first has %d", r->path, times[start].line,
                             end - start, table->ranks);
        table->ranks = end - start;
    }
    return true;
}

static bool take_offsets(const reading *r, arrival_table *table, GError **error)
{
    table->offsets = g_new(double, r->times->len);
    for (int start = 0; start < (int)r->times->len; start += table->ranks) {
        const entry_time *call = &g_array_index(r->times, entry_time, start);
        long double first = INFINITY;
        for (int rank = 0; rank < table->ranks; rank++)
            first = fminl(first, call[rank].seconds);
        for (int rank = 0; rank < table->ranks; rank++) {
            double offset = table->offsets[start + rank] = (double)(call[rank].seconds - first);
            if (offset > 0 && r->scale == 0 && !r->shows_scale)
                return bad_input(error, "%s:%d: whole numbers need a unit; add a heading such as 'arrival_us'", r->path,
                                 call[rank].line);
            if (offset > LATEST_ARRIVAL_S)
                return bad_input(error,
                                 "%s:%d: this rank is %g s late, and the limit is %d s; if that is not seconds, add a "
                                 "heading such as 'arrival_us'",
                                 r->path, call[rank].line, offset, LATEST_ARRIVAL_S);
        }
    }
    return true;
}

static bool read_profile(const char *path, arrival_table *table, GError **error)
{
    program_profile profile;
    reason why;
    if (!profile_read(path, &profile, &why))
        return bad_input(error, "--arrival: %s", why.text);
    *table = (arrival_table){1, profile.ranks, g_memdup2(profile.arrivals, profile.ranks * sizeof(double))};
    profile_clear(&profile);
    if (!table->offsets)
        return bad_input(error, "%s has no arrivals, since its program made no call that waits for all its ranks",
                         path);
    for (int rank = 0; rank < table->ranks; rank++)
        if (table->offsets[rank] > LATEST_ARRIVAL_S)
            return bad_input(error, "%s: rank %d is %g s late, and the limit is %d s", path, rank, table->offsets[rank],
                             LATEST_ARRIVAL_S);
    return true;
}

bool arrival_file_read(const char *path, arrival_table *table, GError **error)
{
    g_autofree char *text = text_read_lines(path, MOST_FILE_BYTES, error);
    if (!text)
        return false;
    if (text[strspn(text, " \t\n")] == '{')
        return read_profile(path, table, error);
    g_auto(reading)
        r = {path, {{0}}, NO_COLUMN, NO_COLUMN, NO_COLUMN, .times = g_array_new(false, false, sizeof(entry_time))};
    if (!arrival_rows_read(path, text, &r.table, error) || !read_times(&r, error))
        return false;
    g_array_sort(r.times, by_call_and_rank);
    return find_shape(&r, table, error) && take_offsets(&r, table, error);
}

char *arrival_file_text(const arrival_table *table, double factor)
{
    GString *text = g_string_new("call,rank,arrival_s\n");
    for (int i = 0; i < table->calls * table->ranks; i++)
        g_string_append_printf(text, "%d,%d,%.9f\n", i / table->ranks, i % table->ranks, table->offsets[i] * factor);
    return g_string_free(text, false);
}
