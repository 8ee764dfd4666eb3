/* Which table of a rules file serves a communicator. */
#ifndef COLL_RULES_COVER_H
#define COLL_RULES_COVER_H

#include "rules/rules.h"

/* The first table that covers ranks on these hosts, and their layout, which the caller frees. NULL if none does. */
const rule_table *rules_cover(const rule_book *book, const collective *which, const uint64_t *hosts, int ranks,
                              layout **where, reason *why);

#endif
