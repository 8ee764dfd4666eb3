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

/* As CSV or JSON. */
void print_results(const result_list *rows, output_format format, FILE *out);

void print_csv(const json_t *rows, FILE *out); /* of an array of objects, the fields that are not lists */
void print_json(const json_t *value, FILE *out);

#endif
