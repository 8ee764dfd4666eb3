/* A file with one size for each rank, as people type it and as spreadsheets and scripts save it. */
#ifndef COLLSIM_WORKLOAD_SIZES_FILE_H
#define COLLSIM_WORKLOAD_SIZES_FILE_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    int64_t bytes;
    int line;
} listed_size;

/* An array of listed_size, by rank. Where the file has two meanings, the error names the line. For `stored_ranks`, see
 * workload_options. */
GArray *sizes_file_read(const char *path, int stored_ranks, GError **error);

#endif
