/* What the races in one folder have found: the lines (measure/race/lines.h) of its *.results files. */
#ifndef COLLSIM_RACE_JOURNAL_H
#define COLLSIM_RACE_JOURNAL_H

#include "measure/race/lines.h"

#include <glib.h>

#define RESULTS_SUFFIX ".results"

typedef struct {
    GHashTable *results, *ended;
} journal;

journal journal_read(const char *folder);
void journal_clear(journal *j);

/* Takes the line's result over. */
void journal_take(journal *j, race_line *line);

/* NULL if there is none. */
const measurement *journal_result(const journal *j, const char *heat_name, const char *candidate);
bool journal_has_ended(const journal *j, const heat *h);

#endif
