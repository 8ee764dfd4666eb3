/* Fits an algorithm that was found on one allocation to another. Its stages keep their levels and their share of each:
 * the plan s4-s2-s4-x3, found on 3 switches of 8 hosts of 4 ranks, becomes s6-s2-s3-x2 on 2 switches of 6 hosts of 6.
 */
#ifndef COLL_RULES_ADAPT_H
#define COLL_RULES_ADAPT_H

#include "schedule/choice.h"

/* From the hosts up: the most ranks in a host, the most hosts in a group, and so on. */
typedef struct {
    int count;
    int at[MAX_LIST_LENGTH];
} level_list;

level_list levels_of(const layout *where);

bool choice_has_stages(const choice *chosen);

/* An algorithm with no stages stays as it is, and so does one that was found on no levels. */
choice choice_adapt(const choice *found, const level_list *found_on, const level_list *wanted);

#endif
