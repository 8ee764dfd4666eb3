/* The file of one finished point: its rows, and the limits under which they were found. */
#ifndef COLLSIM_STORE_RECORD_H
#define COLLSIM_STORE_RECORD_H

#include "study/study.h"

#define POINTS_FOLDER "points"

char *record_name(int ranks, int64_t bytes);

json_t *record_new(const char *study_id, const study *s, json_t *rows);

/* NULL if the file is not the whole record of that study that its name promises. */
json_t *record_read(const char *path, const char *study_id);

json_t *record_rows(const json_t *record);

/* Whether the study's timeout and this memory could give rows that those of the record could not. */
bool record_is_outgrown(const json_t *record, const study *s, int64_t memory);

#endif
