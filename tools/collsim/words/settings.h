/* An algorithm's parameters, in words. */
#ifndef COLLSIM_WORDS_SETTINGS_H
#define COLLSIM_WORDS_SETTINGS_H

#include "schedule/choice.h"

#include <glib.h>

/* A phrase list (support/english.h) for those that have an effect, except `told`, which may be NULL. */
GPtrArray *setting_phrases(const choice *chosen, const char *told);

/* The same pattern with its data in one piece. It is only fit for choice_schedule. */
choice choice_unpipelined(const choice *chosen);

#endif
