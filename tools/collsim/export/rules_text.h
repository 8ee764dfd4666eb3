/* Writes a rules file (coll/rules/rules.h), laid out to be read and edited. */
#ifndef COLLSIM_EXPORT_RULES_TEXT_H
#define COLLSIM_EXPORT_RULES_TEXT_H

#include "placement/placement.h"
#include "rules/rules.h"

void rules_text_begin(GString *out, int version);

/* Of the table it reads all but `hosts`, and of a rule all but `chosen`. `placed` may be NULL. A table with no limit
 * has 0 for its most ranks. */
void rules_text_add_table(GString *out, const rule_table *table, const machine *m, const placement *placed);

/* Of the book, it writes the prices, if any, and the switches. */
void rules_text_end(GString *out, const char *topology_text, const rule_book *book);

#endif
