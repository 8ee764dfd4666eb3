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

/* Puts the option's name before an error that is set, and gives false. */
static inline bool blame_option(GError **error, const char *option)
{
    g_prefix_error(error, "%s: ", option);
    return false;
}

/* One line on standard error. */
#define note(format, ...) g_printerr("collsim: note: " format "\n", ##__VA_ARGS__)

static inline void note_each(const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        note("%s", (const char *)sentences->pdata[i]);
}

/* Between these two, notes are dropped. That is for reading a file again whose notes are printed at another time. */
static inline void say_nothing(const char *text) { (void)text; }
static inline GPrintFunc notes_mute(void) { return g_set_printerr_handler(say_nothing); }
static inline void notes_restore(GPrintFunc printer) { g_set_printerr_handler(printer); }

#endif
