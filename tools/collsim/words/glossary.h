/* The terms that a newcomer may not know. */
#ifndef COLLSIM_WORDS_GLOSSARY_H
#define COLLSIM_WORDS_GLOSSARY_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *pattern; /* a regular expression for its uses */
    const char *name, *meaning;
} term;

/* Which have been explained so far. It starts as 0. */
typedef uint64_t known_terms;

/* The next term that the text uses and that is not yet known, which it then is; or NULL. */
const term *next_new_term(const char *text, known_terms *known);

#endif
