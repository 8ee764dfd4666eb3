/* What the tests of platforms and placements share. */
#ifndef COLLSIM_TEST_PLATFORM_FIXTURE_H
#define COLLSIM_TEST_PLATFORM_FIXTURE_H

#include "platform/check/load.h"
#include "support/memfile.h"
#include "support/problem.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define PLATFORM(content) "<platform version='4.1'>" content "</platform>"
#define ZONE(routing, content) PLATFORM("<zone id='z' routing='" routing "'>" content "</zone>")
#define HOST(name) "<host id='" name "' speed='1Gf'/>"
#define LINK(name) "<link id='" name "' bandwidth='1GBps' latency='1us'/>"
#define ROUTE(from, to, more) "<route src='" from "' dst='" to "' " more "><link_ctn id='l'/></route>"
#define RACK(name, more) \
    "<cluster id='" name "' prefix='" name "' suffix='' speed='1Gf' bw='1GBps' lat='1us' " more "/>"

/* The notes printed by the latest load_text, and since. */
static GString *notes;

static inline void keep_note(const char *text) { g_string_append(notes, text); }

static inline machine *load_text(const char *text, GError **error)
{
    notes = notes ? g_string_truncate(notes, 0) : g_string_new(NULL);
    g_set_printerr_handler(keep_note);
    char *path = memfile_new(text, NULL);
    machine *m = machine_load(path, error);
    memfile_free(path);
    return m;
}

static inline machine *load_good_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    machine *m = load_text(text, &error);
    if (error)
        fail_msg("%s\nis refused: %s", text, error->message);
    return m;
}

static inline void assert_matches(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, G_REGEX_DOTALL, 0))
        fail_msg("'%s' does not match '%s'", text, pattern);
}

static inline void assert_refused(const GError *error, const char *pattern)
{
    assert_matches(error ? error->message : "it is accepted", pattern);
    assert_true(g_error_matches(error, COLLSIM_ERROR, COLLSIM_BAD_INPUT));
}

#endif
