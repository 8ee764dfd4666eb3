/* The algorithms that the job's rules run, in words. */
#ifndef COLLSIM_TUNE_RULE_WORDS_H
#define COLLSIM_TUNE_RULE_WORDS_H

#include "tune/tuning.h"
#include "words/picks.h"

typedef struct {
    machine_costs *costs;
    level_map *map;
    GPtrArray *picks;
} rule_words;

bool rule_words_find(rule_words *w, const tuning *t, GError **error);
void rule_words_clear(rule_words *w);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rule_words, rule_words_clear)

#endif
