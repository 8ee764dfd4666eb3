/* cmocka, after the headers that it needs. */
#ifndef COLLSIM_TEST_TESTING_H
#define COLLSIM_TEST_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

/* Unlike cmocka's assertions, the analyzer knows that this one does not return. */
#define require(condition, ...)    \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

#define require_words(text, words) require(strstr(text, words), "'%s' does not say '%s'", text, words)

#endif
