/* The file of one finished point: its rows, and the limits under which they were found. */
#ifndef COLLSIM_STORE_RECORD_H
#define COLLSIM_STORE_RECORD_H

#include "study/results.h"
#include "study/study.h"

#define POINTS_FOLDER "points"

typedef struct {
    result_list *rows; /* at least one, all of one point */
    double timeout_s;  /* 0 for none */
    int64_t memory;
} record;

char *record_name(int ranks, int64_t bytes);

record *record_new(const study *s, result_list *rows);
void record_free(record *r); /* takes NULL */

bool record_write(const record *r, const char *path, const char *study_id, GError **error);

/* NULL if the file is not the whole record of that study that its name promises. */
record *record_read(const char *path, const char *study_id);

/* Whether the study's timeout and this memory could give rows that those of the record could not. */
bool record_is_outgrown(const record *r, const study *s, int64_t memory);

#endif
