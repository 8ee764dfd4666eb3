/* A set of names, numbered from 0 in the order in which they came. */
#ifndef COLLSIM_PLATFORM_IMPORT_NAMES_H
#define COLLSIM_PLATFORM_IMPORT_NAMES_H

#include <glib.h>

typedef struct {
    GPtrArray *list;
    GHashTable *numbers;
} name_set;

name_set names_new(void);
void names_clear(name_set *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(name_set, names_clear)

int names_add(name_set *names, const char *name);        /* its number, whether it is new or not */
int names_find(const name_set *names, const char *name); /* -1 if it is not there */

static inline int names_count(const name_set *names) { return (int)names->list->len; }
static inline char *names_at(const name_set *names, int number) { return names->list->pdata[number]; }

/* n2 comes before n10. */
void sort_naturally(GPtrArray *names);

#endif
