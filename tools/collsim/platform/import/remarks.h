/* What an import assumed or left out: a list of sentences. */
#ifndef COLLSIM_PLATFORM_IMPORT_REMARKS_H
#define COLLSIM_PLATFORM_IMPORT_REMARKS_H

#include <glib.h>

void remark(GPtrArray *remarks, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds "SUBJECT: 12 (n1, n2, n3, ...)", unless there are no names. */
void remark_on_names(GPtrArray *remarks, const char *subject, GPtrArray *names);

#endif
