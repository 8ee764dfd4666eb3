#include "platform/read/values.h"

#include "platform/read/radical.h"
#include "support/problem.h"
#include "support/quantity.h"
#include "support/spelling.h"
#include "support/text.h"

#include <math.h>

enum { LONGEST_VALUE = 500000 /* SimGrid's parser has a buffer of 1 MB */ };

static bool same_choice(const char *typed, const char *choice)
{
    for (;; typed++, choice++) {
        typed += strspn(typed, " _-");
        choice += strspn(choice, "_-");
        if (!*typed || g_ascii_tolower(*typed) != g_ascii_tolower(*choice))
            return !*typed && !*choice;
    }
}

char *value_read_choice(const char *text, const char *choices, double *index, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);
    spelling guess = {.typed = plain};
    for (char **name = names; *name; name++)
        if (same_choice(plain, *name)) {
            *index = (double)(name - names);
            return g_strdup(*name);
        }
    for (char **name = names; *name; name++)
        spelling_offer(&guess, *name);
    g_autofree char *list = g_strjoinv(", ", names);
    g_autofree char *advice = spelling_advice(&guess, "choose one of them");
    bad_input(error, "'%.60s' is none of %s; %s", plain, list, advice);
    return NULL;
}

char *value_read_number(const char *text, double *number, GError **error)
{
    g_autofree char *plain = text_plain(text);
    char *end;
    *number = g_ascii_strtod(plain, &end);
    if (end > plain && !*end && (*number == 0 || isnormal(*number)))
        return g_steal_pointer(&plain);
    bad_input(error, "'%.60s' is not a number; write it without a unit, and with a decimal point if any", plain);
    return NULL;
}

static char *read_whole_number(const char *text, int least, double *number, GError **error)
{
    g_autofree char *plain = value_read_number(text, number, NULL);
    if (plain && *number >= least && *number <= INT32_MAX && *number == floor(*number))
        return g_strdup_printf("%d", (int)*number);
    bad_input(error, "'%.60s' is not a whole number from %d up", text, least);
    return NULL;
}

static bool is_name(const char *text, bool may_be_empty, GError **error)
{
    for (const char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at))
            return bad_input(error, "a name cannot hold control characters; remove them");
    if (strlen(text) > LONGEST_NAME)
        return bad_input(error, "a name is limited to %d bytes", LONGEST_NAME);
    return *text || may_be_empty || bad_input(error, "the name is empty; give one");
}

/* What is worth a note about a value that is taken. */
typedef struct {
    bool respelled, unitless;
} remarks;

static char *read_quantity(quantity_kind kind, const char *text, bool may_be_zero, double *number, remarks *seen,
                           GError **error)
{
    quantity read;
    if (!quantity_parse(kind, text, &read, error))
        return NULL;
    if (read.value < 0 || (read.value == 0 && !may_be_zero)) {
        bad_input(error, "'%s' is impossible; give a value %s", text, may_be_zero ? "of zero or more" : "above zero");
        return NULL;
    }
    *number = read.value;
    seen->respelled |= read.respelled;
    seen->unitless |= !*read.unit && read.value != 0;
    return quantity_readable_text(&read);
}

/* Whether the commas look like part of one number, as in 1,5Gf or 1,000,000, rather than a list. */
static bool looks_like_one_number(char **items, guint count)
{
    if (count <= 1)
        return true;
    const char *first = items[0], *second = items[1], *last = items[count - 1];
    bool starts_bare = *first && !first[strspn(first, " 0123456789")];
    bool ends_with_unit = *last && !g_ascii_isdigit(last[strlen(last) - 1]);
    bool is_grouped =
        count > 2 && strlen(first) <= DIGITS_IN_A_GROUP && strspn(second, G_CSET_DIGITS) == DIGITS_IN_A_GROUP;
    return starts_bare && g_ascii_isdigit(*second) && (ends_with_unit || is_grouped || strpbrk(second, "eE"));
}

static char *read_quantities(quantity_kind kind, const char *text, double *number, remarks *seen, GError **error)
{
    g_auto(GStrv) items = g_strsplit_set(text, kind == QUANTITY_SPEED ? "," : ",;", -1);
    guint count = g_strv_length(items);
    double value;
    if (looks_like_one_number(items, count)) {
        *number = 1;
        return read_quantity(kind, text, false, kind == QUANTITY_SPEED ? &value : number, seen, error);
    }
    for (guint i = 0; i < count; i++) {
        /* A power state other than the first may stand for a host that sleeps. */
        char *item = read_quantity(kind, g_strstrip(items[i]), i > 0, &value, seen, error);
        if (!item)
            return NULL;
        g_free(items[i]);
        items[i] = item;
        if (i == 0)
            *number = kind == QUANTITY_SPEED ? count : value;
    }
    return g_strjoinv(",", items);
}

static char *read_radical(const char *text, double *hosts, remarks *seen, GError **error)
{
    g_autoptr(GArray) ranges = radical_parse(text, error);
    if (!ranges)
        return NULL;
    *hosts = (double)radical_count(ranges);
    char *canonical = radical_text(ranges);
    seen->respelled = !g_str_is_ascii(text) || (text[0] == '0' && g_ascii_isdigit(text[1]));
    return canonical;
}

static char *read_coordinates(const char *text, GError **error)
{
    g_autofree char *plain = text_plain(text);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    g_autoptr(GString) tidy = g_string_new(NULL);
    int count = 0;
    for (char **word = words; *word; word++) {
        double number;
        g_autofree char *checked = **word ? value_read_number(*word, &number, error) : NULL;
        if (**word && !checked)
            return NULL;
        if (checked)
            g_string_append_printf(tidy, "%s%s", count++ ? " " : "", checked);
    }
    if (count == 3)
        return g_strdup(tidy->str);
    bad_input(error, "'%.60s' is not three numbers; give x, y and a height, in milliseconds", plain);
    return NULL;
}

bool value_find_file(document *doc, const element *e, attribute *a, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(e->at.file);
    g_autofree char *main_folder = g_path_get_dirname(doc->root->at.file);
    g_autofree char *name = g_strdelimit(g_strdup(a->value), "\\", '/');
    const char *const folders[] = {folder, main_folder, "."};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(g_path_is_absolute(name) ? "/" : folders[i], name, NULL);
        g_autofree char *absolute = realpath(path, NULL);
        if (absolute && g_file_test(absolute, G_FILE_TEST_IS_REGULAR)) {
            a->side_file = g_string_chunk_insert(doc->strings, absolute);
            return true;
        }
    }
    return bad_input(error, "there is no file '%.200s'; give its path from the folder of the platform", a->value);
}

static char *read_value(const value_checker *checker, const element *e, attribute *a, value_kind kind,
                        const char *choices, remarks *seen, GError **error)
{
    const char *text = a->value;
    switch (kind) {
    case VALUE_NAME:
    case VALUE_NAME_PART:
        is_name(text, kind == VALUE_NAME_PART, error);
        return NULL;
    case VALUE_FILE:
        value_find_file(checker->doc, e, a, error);
        return NULL;
    case VALUE_CHOICE:
        return value_read_choice(text, choices, &a->number, error);
    case VALUE_BANDWIDTH:
    case VALUE_OPTIONAL_BANDWIDTH:
        return read_quantity(QUANTITY_BANDWIDTH, text, kind != VALUE_BANDWIDTH, &a->number, seen, error);
    case VALUE_BANDWIDTHS:
        return read_quantities(QUANTITY_BANDWIDTH, text, &a->number, seen, error);
    case VALUE_TIME:
        return read_quantity(QUANTITY_TIME, text, true, &a->number, seen, error);
    case VALUE_SPEED:
        return read_quantity(QUANTITY_SPEED, text, false, &a->number, seen, error);
    case VALUE_SPEEDS:
        return read_quantities(QUANTITY_SPEED, text, &a->number, seen, error);
    case VALUE_COUNT:
    case VALUE_INDEX:
        return read_whole_number(text, kind == VALUE_COUNT, &a->number, error);
    case VALUE_NUMBER:
        return value_read_number(text, &a->number, error);
    case VALUE_RADICAL:
        return read_radical(text, &a->number, seen, error);
    case VALUE_COORDINATES:
        return read_coordinates(text, error);
    case VALUE_TEXT:
        break;
    }
    return NULL;
}

void value_check(const value_checker *checker, element *e, attribute *a, value_kind kind, const char *choices)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *canonical = NULL;
    remarks seen = {0};
    file_line at = {e->at.file, a->line};
    if (strlen(a->value) > LONGEST_VALUE)
        bad_input(&error, "a value is limited to %d bytes", LONGEST_VALUE);
    else
        canonical = read_value(checker, e, a, kind, choices, &seen, &error);
    if (error) {
        found_error(checker->found, at, "%s of <%s>: %s", a->name, e->tag, error->message);
        a->number = NAN;
    } else if (canonical) {
        if (seen.respelled)
            found_note(checker->found, at, "%s=\"%.60s\" is read as %.60s", a->name, a->value, canonical);
        else if (seen.unitless && checker->expects_units)
            found_note(checker->found, at, "%s=\"%s\" has no unit, and is read as %s", a->name, a->value, canonical);
        element_set(checker->doc, e, a->name, canonical);
    }
}
