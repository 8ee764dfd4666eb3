/* Advice on mistyped names. */
#ifndef COLLSIM_SUPPORT_SPELLING_H
#define COLLSIM_SUPPORT_SPELLING_H

#include <glib.h>

/* Finds the name that is most like a mistyped one. Start from `{.typed = name}`, then offer each candidate. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    int distance;
} spelling;
void spelling_offer(spelling *guess, const char *candidate);
/* "did you mean 'x'?", or else `otherwise`. */
char *spelling_advice(const spelling *guess, const char *otherwise);

#endif
