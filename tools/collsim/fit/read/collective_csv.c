#include "fit/read/collective_csv.h"

#include "support/csv.h"
#include "support/pattern.h"
#include "support/problem.h"
#include "support/units.h"

#define HEADER "collective,ranks,bytes,algorithm,time_s"
#define SEPARATORS ",;\t|"
#define NO_VALUE "^(|-|#?N/?A|NaN|null|none)$"

enum { MOST_TITLE_LINES = 100 };

typedef enum { COLLECTIVE, RANKS, BYTES, ALGORITHM, TIME, COLUMN_COUNT } column;

static const struct {
    const char *name, *pattern;
} columns[COLUMN_COUNT] = {
    [COLLECTIVE] = {"collective", "^(# *)?collective$"},
    [RANKS] = {"ranks", "^(# *)?ranks$"},
    [BYTES] = {"bytes", "^(# *)?bytes$"},
    [ALGORITHM] = {"algorithm", "^(# *)?algorithm$"},
    [TIME] = {"time_s", "^(# *)?time[-_ ]*[(\\[]?s[)\\]]?$"},
};

typedef struct {
    csv_cursor rest; /* the text after it */
    guint line, width;
    int field_of[COLUMN_COUNT]; /* -1 for one that is missing */
    int found;
    const char *repeated; /* the name of a column that is there twice */
} header;

static header read_header(const char *at, guint line, char separator)
{
    header h = {.rest = {at, separator, line}, .line = line};
    g_autoptr(GPtrArray) fields = csv_next_record(&h.rest, NULL);
    h.width = fields ? fields->len : 0;
    for (column c = 0; c < COLUMN_COUNT; c++) {
        h.field_of[c] = -1;
        for (guint i = 0; i < h.width; i++) {
            if (!pattern_matches(columns[c].pattern, fields->pdata[i]))
                continue;
            if (h.field_of[c] >= 0)
                h.repeated = columns[c].name;
            h.field_of[c] = (int)i;
        }
        h.found += h.field_of[c] >= 0;
    }
    return h;
}

/* The line and separator that give the most of the columns. Titles may stand above it. */
static header find_header(const char *text)
{
    header best = {.found = 0};
    const char *at = text;
    for (guint line = 1; at && line <= MOST_TITLE_LINES && best.found < COLUMN_COUNT; line++) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            header tried = read_header(at, line, *separator);
            if (tried.found > best.found)
                best = tried;
        }
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return best;
}

static bool check_header(const header *h, const char *path, GError **error)
{
    if (h->found < 2)
        return bad_input(error,
                         "%s is neither a CSV with the header " HEADER ", nor the output of osu_latency, osu_bw, "
                         "osu_mbw_mr or IMB's PingPong with its title",
                         path);
    for (column c = 0; c < COLUMN_COUNT; c++)
        if (h->field_of[c] < 0)
            return bad_input(error, "%s:%u: there is no column %s; the columns are " HEADER ", with times in seconds",
                             path, h->line, columns[c].name);
    return !h->repeated || bad_input(error, "%s:%u: there are two columns %s; keep one", path, h->line, h->repeated);
}

static bool read_name(measurements *all, const char *text, const char **name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    *name = g_string_chunk_insert_const(all->strings, lower);
    return *text || bad_input(error, "it is empty; fill it in on every row");
}

static bool read_ranks(const char *text, int *ranks, GError **error)
{
    int64_t number;
    if (!pattern_matches("^\\d(.*\\d)?$", text)) /* csv_whole_number would take a unit of bytes */
        return bad_input(error, "'%.40s' is not a whole number", text);
    if (!csv_whole_number(text, &number, error))
        return false;
    if (number < 1 || number > MOST_RANKS)
        return bad_input(error, "'%.40s' is not from 1 to %d", text, MOST_RANKS);
    *ranks = (int)number;
    return true;
}

static bool read_time(const char *text, double *seconds, GError **error)
{
    if (!csv_decimal_number(text, seconds, error))
        return false;
    return *seconds > 0 || bad_input(error, "'%.40s' is not above zero; if it was rounded, save more digits", text);
}

static bool read_field(measurements *all, column c, const char *text, collective_time *row, GError **error)
{
    switch (c) {
    case COLLECTIVE:
        return read_name(all, text, &row->collective, error);
    case ALGORITHM:
        return read_name(all, text, &row->algorithm, error);
    case RANKS:
        return read_ranks(text, &row->ranks, error);
    case BYTES:
        return csv_whole_number(text, &row->bytes, error);
    default:
        return read_time(text, &row->seconds, error);
    }
}

static const char *field_at(const header *h, const GPtrArray *fields, column c)
{
    return h->field_of[c] < (int)fields->len ? fields->pdata[h->field_of[c]] : "";
}

/* An empty row, a comment, or the header again, as when files were joined. */
static bool is_filler(const header *h, const GPtrArray *fields)
{
    return fields->len == 0 || *(const char *)fields->pdata[0] == '#' ||
           pattern_matches(columns[RANKS].pattern, field_at(h, fields, RANKS));
}

static bool add_row(measurements *all, const header *h, const GPtrArray *fields, const char *source, GError **error)
{
    if (fields->len > h->width)
        return bad_input(error, "the row has %u fields, but the header has %u; put a value that holds '%c' in quotes",
                         fields->len, h->width, h->rest.separator);
    collective_time row = {.source = source};
    for (column c = 0; c < COLUMN_COUNT; c++)
        if (!read_field(all, c, field_at(h, fields, c), &row, error)) {
            g_prefix_error(error, "%s: ", columns[c].name);
            return false;
        }
    g_array_append_val(all->collective_times, row);
    return true;
}

bool collective_csv_read(measurements *all, const char *path, const char *text, GError **error)
{
    header h = find_header(text);
    if (!check_header(&h, path, error))
        return false;
    guint rows_before = all->collective_times->len, untimed = 0;
    const char *first_untimed = NULL;
    while (*h.rest.at) {
        const char *source = measurements_source(all, path, h.rest.line);
        g_autoptr(GPtrArray) fields = csv_next_record(&h.rest, error);
        if (fields && is_filler(&h, fields))
            continue;
        if (fields && pattern_matches(NO_VALUE, field_at(&h, fields, TIME))) {
            first_untimed = untimed++ ? first_untimed : source;
        } else if (!fields || !add_row(all, &h, fields, source, error)) {
            g_prefix_error(error, "%s: ", source);
            return false;
        }
    }
    if (all->collective_times->len == rows_before)
        return bad_input(error, "%s has no row with a time", path);
    if (untimed)
        g_ptr_array_add(all->notes, g_strdup_printf("%s: skipped: rows without a time: %u", first_untimed, untimed));
    return true;
}
