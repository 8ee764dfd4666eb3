/* A rules file: which algorithm serves a call, by collective, communicator and size. docs/rules.md gives the format. */
#ifndef COLL_RULES_RULES_H
#define COLL_RULES_RULES_H

#include "rules/rating.h"

enum { FIXED_RULES_VERSION = 1, RULES_VERSION = 2 };

/* It names an algorithm, or has candidates to pick from, or has neither and leaves the call to the MPI library. */
typedef struct {
    int64_t from; /* bytes a rank; it ends where the next one starts */
    const char *algorithm;
    choice chosen;
    int candidate_count;
    rule_candidate *candidates;
} rule;

typedef enum { ANY_HOSTS, ONE_HOST, SEVERAL_HOSTS } host_spread;

typedef struct {
    const collective *collective;
    int least_ranks, most_ranks;
    host_spread spread;
    uint64_t *hosts; /* the text_key of each rank's host; NULL for any placement */
    int count;
    rule *rules;
} rule_table;

typedef struct {
    json_t *document;
    topology *machine;   /* may be NULL */
    bool has_real_hosts; /* the topology's names are the machine's own, so no other host stands in for them */
    bool refines;        /* the cost model is trusted to improve on the candidates */
    price_list *prices;  /* NULL if no rule has candidates to rate */
    int count;
    rule_table *tables;
    uint64_t fingerprint; /* never 0 */
} rule_book;

rule_book *rules_from_file(const char *path, reason *why);
void rules_free(rule_book *book);

/* Drops the parts of the document that grow with the machine. The book has all that it needs of them. */
void rules_trim(rule_book *book);

static inline bool table_is_for(const rule_table *table, const collective *which, int ranks)
{
    return table->collective == which && ranks >= table->least_ranks && ranks <= table->most_ranks;
}

/* The index of the rule for a size. */
static inline int table_find(const rule_table *table, int64_t bytes)
{
    int index = 0;
    while (index + 1 < table->count && table->rules[index + 1].from <= bytes)
        index++;
    return index;
}

#endif
