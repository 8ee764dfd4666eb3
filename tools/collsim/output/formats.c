#include "output/formats.h"

#include "study/results_json.h"
#include "support/csv.h"
#include "support/problem.h"

#include <string.h>

bool parse_output_format(const char *name, output_format *format, GError **error)
{
    static const char *const names[] = {[FORMAT_TABLE] = "table", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json"};
    for (*format = 0; *format < G_N_ELEMENTS(names); ++*format)
        if (!name || g_str_equal(name, names[*format]))
            return true;
    return bad_input(error, "--format %s: give table, csv or json", name);
}

static void print_json(const json_t *value, FILE *out)
{
    json_dumpf(value, out, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    fputc('\n', out);
}

static void print_csv_cell(const char *column, const json_t *value, FILE *out)
{
    if (json_is_string(value))
        csv_print_text(json_string_value(value), out);
    else if (json_is_integer(value))
        fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        fprintf(out, g_str_has_suffix(column, "_s") ? "%.9f" : "%.15g", json_real_value(value));
}

/* `columns` maps each name to itself, so as a row it is the heading. */
static void print_csv_line(json_t *columns, const json_t *row, FILE *out)
{
    const char *separator = "", *column;
    json_t *name;
    json_object_foreach (columns, column, name) {
        fputs(separator, out);
        print_csv_cell(column, json_object_get(row, column), out);
        separator = ",";
    }
    fputc('\n', out);
}

static void print_csv(const json_t *rows, FILE *out)
{
    json_auto_t *columns = json_object();
    const char *column;
    json_t *value;
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_foreach (json_array_get(rows, i), column, value)
            if (!json_is_array(value) && !json_is_object(value))
                json_object_set_new(columns, column, json_string(column));
    print_csv_line(columns, columns, out);
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_csv_line(columns, json_array_get(rows, i), out);
}

void print_rows(const json_t *rows, output_format format, FILE *out)
{
    if (format == FORMAT_CSV)
        print_csv(rows, out);
    else
        print_json(rows, out);
}

void print_results(const result_list *rows, output_format format, FILE *out)
{
    json_auto_t *array = results_to_json(rows);
    print_rows(array, format, out);
}
