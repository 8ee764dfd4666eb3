/* Options that take a whole number. GLib's own would read 010 as 8 and 0x10 as 16. */
#ifndef COLLSIM_SUPPORT_WHOLE_OPTION_H
#define COLLSIM_SUPPORT_WHOLE_OPTION_H

#include <glib.h>

/* A name stands for the variable that it was last given with. The type's least value is refused, so it can mean "not
 * given". */
GOptionEntry whole_option(const char *name, int *value, const char *help, const char *placeholder);
GOptionEntry wide_whole_option(const char *name, gint64 *value, const char *help, const char *placeholder);

#endif
