/* Everything that is wrong with a platform, or worth knowing, so that one run reports it all. */
#ifndef COLLSIM_PLATFORM_READ_FINDINGS_H
#define COLLSIM_PLATFORM_READ_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

enum { MOST_ERRORS_KEPT = 1000 };

typedef struct {
    const char *file;
    int line;
} file_line;

typedef struct {
    GArray *errors; /* in the order of their lines */
    GArray *notes;
    int error_count; /* also counts those that were too many to keep */
} findings;

findings *findings_new(void);
void findings_free(findings *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(findings, findings_free)

void found_error(findings *found, file_line at, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* After a few notes with one format, the rest are only counted. */
void found_note(findings *found, file_line at, const char *format, ...) G_GNUC_PRINTF(3, 4);

void findings_print_notes(const findings *found);
/* False, with the first `most` errors a line each, if there are any. */
bool findings_are_clear(const findings *found, int most, GError **error);

#endif
