/* A file of the times at which ranks entered calls: the drop-in's profile, or a list, table or log as people save it.
 */
#ifndef COLLSIM_WORKLOAD_ARRIVAL_FILE_H
#define COLLSIM_WORKLOAD_ARRIVAL_FILE_H

#include <glib.h>
#include <stdbool.h>

enum { LATEST_ARRIVAL_S = 10 };

typedef struct {
    int calls, ranks;
    double *offsets; /* call after call: each rank's seconds after the first. Free them with g_free. */
} arrival_table;

/* Where the file has two meanings, the error names the line. */
bool arrival_file_read(const char *path, arrival_table *table, GError **error);

/* A file of those offsets, each times the factor. */
char *arrival_file_text(const arrival_table *table, double factor);

#endif
