/* Slurm's lists of names, such as "login,n[01-16,20],rack[1-2]n[1-4]". */
#ifndef COLLSIM_PLATFORM_READ_HOSTLIST_H
#define COLLSIM_PLATFORM_READ_HOSTLIST_H

#include <glib.h>
#include <stdbool.h>

/* Cuts the next item off a list, at a comma or a space outside brackets. Gives NULL after the last. */
char *hostlist_next_item(char **rest);

/* Calls `visit` with each name of one item, until it gives false. It must do so in time: an item can be vast. */
typedef bool hostlist_visitor(const char *name, void *data, GError **error);
bool hostlist_expand(const char *item, hostlist_visitor *visit, void *data, GError **error);

#endif
