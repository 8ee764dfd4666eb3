/* The elements of SimGrid's platform format, where each may stand, and its attributes. */
#ifndef COLLSIM_PLATFORM_READ_SCHEMA_RULES_H
#define COLLSIM_PLATFORM_READ_SCHEMA_RULES_H

#include "platform/read/values.h"

typedef struct {
    const char *name;
    value_kind kind;
    bool required;
    const char *choices;
} attribute_rule;

/* SimGrid wants siblings in rising phases. */
enum { SETTINGS, PARTS, ROUTES, PHASES, TRACES /* anywhere after the settings */ };

typedef struct {
    const char *tag;
    const char *parents; /* each between spaces */
    int phase;
    const attribute_rule *attributes; /* ended by one without a name */
} element_rule;

extern const element_rule element_rules[]; /* ended by one without a tag */

const element_rule *find_element_rule(const char *tag);
const attribute_rule *find_attribute_rule(const element_rule *rule, const char *name);
bool may_stand_in(const element_rule *rule, const char *parent_tag);

#endif
