/* Sorted results (study/results.h) as users read them. */
#ifndef COLLSIM_OUTPUT_FORMATS_H
#define COLLSIM_OUTPUT_FORMATS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } output_format;

/* NULL means a table. */
bool parse_output_format(const char *name, output_format *format, GError **error);

void print_results(const json_t *rows, output_format format, FILE *out);

void print_table(const json_t *rows, FILE *out);
void print_csv(const json_t *rows, FILE *out); /* the fields that are not lists */
void print_json(const json_t *value, FILE *out);

#endif
