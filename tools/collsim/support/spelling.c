#include "support/spelling.h"

#include <string.h>

enum { LONGEST_SPELLING = 80 };

/* Levenshtein's distance, blind to case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int row[LONGEST_SPELLING + 1];
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 0; i < a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < b_length; j++) {
            int replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

void spelling_offer(spelling *guess, const char *candidate)
{
    int typed = (int)strnlen(guess->typed, LONGEST_SPELLING + 1);
    int length = (int)strnlen(candidate, LONGEST_SPELLING + 1);
    if (typed > LONGEST_SPELLING || length > LONGEST_SPELLING)
        return;
    int allowed = guess->best ? guess->distance - 1 : MAX(2, typed / 3);
    int distance = allowed + 1;
    if (length > typed && candidate[typed] == '.' && g_str_has_prefix(candidate, guess->typed))
        distance = 0; /* a host name without its domain */
    else if (ABS(typed - length) <= allowed)
        distance = edit_distance(guess->typed, typed, candidate, length);
    if (distance <= allowed && distance < MAX(typed, length)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

char *spelling_advice(const spelling *guess, const char *otherwise)
{
    return guess->best ? g_strdup_printf("did you mean '%s'?", guess->best) : g_strdup(otherwise);
}
