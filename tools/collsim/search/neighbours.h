/* Neighbours that suit any family, from the kinds of its parameters. */
#ifndef COLLSIM_SEARCH_NEIGHBOURS_H
#define COLLSIM_SEARCH_NEIGHBOURS_H

#include "search/radixes.h"
#include "search/search.h"

/* Scales each number that is not a list, and goes on in a direction for as long as that pays. */
void number_neighbours(search *s, const choice *around);

/* Also splits, joins and rebalances the stages of the list `radix`. */
void radix_list_neighbours(search *s, const choice *around);

/* As in 4-8-8. The caller frees it. */
char *radix_list_text(const radix_list *list);

#endif
