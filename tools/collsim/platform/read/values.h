/* Checks one attribute's value, and respells it for SimGrid 3.32. */
#ifndef COLLSIM_PLATFORM_READ_VALUES_H
#define COLLSIM_PLATFORM_READ_VALUES_H

#include "platform/read/document.h"

enum { LONGEST_NAME = 255 };

typedef enum {
    VALUE_TEXT,
    VALUE_NAME,               /* not empty */
    VALUE_NAME_PART,          /* may be empty */
    VALUE_CHOICE,             /* its number is the index among the choices */
    VALUE_BANDWIDTH,          /* above zero */
    VALUE_BANDWIDTHS,         /* several, for a wireless link */
    VALUE_OPTIONAL_BANDWIDTH, /* zero means that there is no such link */
    VALUE_TIME,
    VALUE_SPEED,
    VALUE_SPEEDS, /* one for each power state; its number is how many */
    VALUE_COUNT,  /* from one */
    VALUE_INDEX,  /* from zero */
    VALUE_NUMBER,
    VALUE_RADICAL, /* its number is how many hosts */
    VALUE_COORDINATES,
    VALUE_FILE,
} value_kind;

typedef struct {
    document *doc;
    findings *found;
    bool expects_units; /* from version 4 */
} value_checker;

/* `choices` are separated by '|'. The attribute's number is NaN after an error. */
void value_check(const value_checker *checker, element *e, attribute *a, value_kind kind, const char *choices);

/* Sets the side_file: beside the file that names it, else beside the main file or in the working directory. */
bool value_find_file(document *doc, const element *e, attribute *a, GError **error);

/* These give the canonical text, or NULL. */
char *value_read_choice(const char *text, const char *choices, double *index, GError **error);
char *value_read_number(const char *text, double *number, GError **error);

#endif
