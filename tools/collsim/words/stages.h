/* Algorithms that merge groups along the machine, in words: what each stage does, and among whom. */
#ifndef COLLSIM_WORDS_STAGES_H
#define COLLSIM_WORDS_STAGES_H

#include "schedule/choice.h"
#include "words/level_map.h"

/* For a choice with a `plan` (patterns/rounds/plan.h). */
void append_plan_words(GString *text, const choice *chosen, const level_map *map, call_shape call);

/* For one whose `radix` lists the merges (topology/grouping.h). */
void append_merge_words(GString *text, const choice *chosen, const level_map *map, call_shape call);

#endif
