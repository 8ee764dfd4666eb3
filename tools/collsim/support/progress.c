#include "support/progress.h"

#include <stdio.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

enum { LONGEST_TEXT = 50 }; /* a line that wraps could not be wiped */

void progress_show(double share, const char *format, ...)
{
    static const char bar[] = "####################";
    int width = (int)sizeof bar - 1;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, WIPE_LINE "[%-*.*s] %3.0f%% %.*s", width, (int)(share * width), bar, 100 * share, LONGEST_TEXT,
                what);
}

void progress_end(void)
{
    if (isatty(STDERR_FILENO))
        fputs(WIPE_LINE, stderr);
}
