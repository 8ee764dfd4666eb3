/* The formats of standard output, and the two that programs read. */
#ifndef COLLSIM_OUTPUT_FORMATS_H
#define COLLSIM_OUTPUT_FORMATS_H

#include "study/results.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } output_format;

/* NULL means a table. */
bool parse_output_format(const char *name, output_format *format, GError **error);

/* An array of objects, as CSV or JSON. CSV leaves out the fields that are lists. */
void print_rows(const json_t *rows, output_format format, FILE *out);
void print_results(const result_list *rows, output_format format, FILE *out);

#endif
