/* Notes on how far rules are from the best. */
#ifndef COLLSIM_EXPORT_REGRET_H
#define COLLSIM_EXPORT_REGRET_H

#include "export/size_rules.h"

void regret_at_studied_sizes(timings *t, const repertoire *from, const GArray *rules);

/* It has to study each of those. */
void regret_at_unseen_sizes(timings *t, const repertoire *from, const GArray *rules);

#endif
