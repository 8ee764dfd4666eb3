/* The algorithms that lie one change away from another. */
#ifndef COLL_RULES_VARIATIONS_H
#define COLL_RULES_VARIATIONS_H

#include "schedule/choice.h"

typedef VECTOR(choice) choice_list;

/* `around` comes first. The list is the same on all ranks, and has at most `most`. Free it. */
choice_list variations_of(const choice *around, const layout *where, call_shape call, int most);

#endif
