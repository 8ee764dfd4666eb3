/* A rules file: which algorithm serves a call, by collective, communicator and size. docs/rules.md gives the format. */
#ifndef COLL_CORE_RULES_H
#define COLL_CORE_RULES_H

#include "schedule/choice.h"

#define LIBRARY_ALGORITHM "library"
enum { RULES_VERSION = 1 };

typedef struct {
    int64_t from;          /* bytes a rank; it ends where the next one starts */
    const char *algorithm; /* NULL for the MPI library's own */
    choice chosen;
} rule;

typedef struct {
    const collective *collective;
    int ranks;       /* 0 for any number */
    uint64_t *hosts; /* the text_key of each rank's host; NULL for any placement */
    int count;
    rule *rules;
} rule_table;

typedef struct {
    json_t *document;
    topology *machine; /* may be NULL */
    int count;
    rule_table *tables;
    uint64_t fingerprint; /* never 0 */
} rule_book;

rule_book *rules_from_file(const char *path, reason *why);
void rules_free(rule_book *book);

static inline bool table_is_for(const rule_table *table, const collective *which, int ranks)
{
    return table->collective == which && (table->ranks == 0 || table->ranks == ranks);
}

/* The first table that covers ranks on these hosts, and their layout, which the caller frees. NULL if none does. */
const rule_table *rules_cover(const rule_book *book, const collective *which, const uint64_t *hosts, int ranks,
                              layout **where);

/* The index of the rule for a size. */
static inline int table_find(const rule_table *table, int64_t bytes)
{
    int index = 0;
    while (index + 1 < table->count && table->rules[index + 1].from <= bytes)
        index++;
    return index;
}

#endif
