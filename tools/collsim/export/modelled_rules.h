/* Makes libcoll's rules with the cost model between a study's sizes, which is many times quicker than studying more. */
#ifndef COLLSIM_EXPORT_MODELLED_RULES_H
#define COLLSIM_EXPORT_MODELLED_RULES_H

#include "export/size_rules.h"

/* As size_rules_build. NULL where the model cannot stand in for simulation. */
GArray *modelled_rules(timings *t, const repertoire *from);

#endif
