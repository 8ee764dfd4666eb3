/* Files that live in memory and vanish with the process, so that no temporary file is ever left behind. */
#ifndef COLLSIM_SUPPORT_MEMFILE_H
#define COLLSIM_SUPPORT_MEMFILE_H

#include <glib.h>

/* Gives the path /proc/self/fd/N, which also holds in children, across fork and exec. */
char *memfile_new(const char *text, GError **error);

/* Gives the memory back, and frees the path. */
void memfile_free(char *path);

#endif
