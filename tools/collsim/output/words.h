/* What the winners do, under a table. */
#ifndef COLLSIM_OUTPUT_WORDS_H
#define COLLSIM_OUTPUT_WORDS_H

#include "words/glossary.h"
#include "words/picks.h"

#include <stdio.h>

/* After an empty line: each pick's sizes and words, and then the terms that are new. Nothing without picks. */
void print_picks(const GPtrArray *picks, known_terms *known, FILE *out);

#endif
