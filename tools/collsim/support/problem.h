/* How the command tells users what went wrong. An error's code is the exit status. */
#ifndef COLLSIM_SUPPORT_PROBLEM_H
#define COLLSIM_SUPPORT_PROBLEM_H

#include <glib.h>
#include <stdbool.h>

#define COLLSIM_ERROR g_quark_from_static_string("collsim")
enum { COLLSIM_FAILED = 1, COLLSIM_BAD_INPUT = 2, COLLSIM_AWAITS_USER = 3 };

/* These set the error and give false, so that callers can return them. Macros let the analyzer see the false. */
#define bad_input(error, ...) (g_set_error(error, COLLSIM_ERROR, COLLSIM_BAD_INPUT, __VA_ARGS__), stop_here())
#define failure(error, ...) (g_set_error(error, COLLSIM_ERROR, COLLSIM_FAILED, __VA_ARGS__), stop_here())
#define awaiting_user(error, ...) (g_set_error(error, COLLSIM_ERROR, COLLSIM_AWAITS_USER, __VA_ARGS__), stop_here())
static inline bool stop_here(void) { return false; }

/* One line on standard error. */
#define note(format, ...) g_printerr("collsim: note: " format "\n", ##__VA_ARGS__)

/* For g_set_printerr_handler, while a file is read whose notes are printed at another time. */
static inline void say_nothing(const char *text) { (void)text; }

#endif
