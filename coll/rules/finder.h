/* Finds the rule for each call on one communicator. It is all that the drop-in knows of rules. */
#ifndef COLL_RULES_FINDER_H
#define COLL_RULES_FINDER_H

#include "rules/rules.h"

typedef struct {
    int rank, ranks;
    const uint64_t *hosts;  /* the text_key of each rank's host */
    bool one_local_receive; /* for the layouts */
    /* Collective: replaces each value by the least that any rank has. Only finder_find may call it. */
    void (*least_of_all)(void *user, double *values, int count);
    void *user;
} rule_members;

/* What all ranks know of a call. */
typedef struct {
    const collective *collective;
    int64_t bytes; /* of a block, or the mean of uneven ones; 0 unless collective_size_is_known */
} rule_question;

/* It is valid until the finder's next call, and `where` for as long as the finder. */
typedef struct {
    const choice *chosen; /* NULL for the MPI library's own */
    const layout *where;  /* equal layouts should be one, since patterns are cached for each */
    const char *words;    /* the algorithm's name, or what follows "the MPI library, since" */
    span sizes;           /* questions that differ only by a size among these get the same answer */
} ruling;

typedef struct rule_finder rule_finder;

/* False if no communicator of this size can be covered, which then needs no finder. It is quick. */
bool rules_may_cover(const rule_book *book, const collective *which, int ranks);

/* It sends nothing. The book and the hosts outlive the finder. */
rule_finder *finder_new(const rule_book *book, const rule_members *members);
void finder_free(rule_finder *finder);

/* All ranks ask the same questions in the same order, and get the same answers. */
ruling finder_find(rule_finder *finder, const rule_question *question);

#endif
