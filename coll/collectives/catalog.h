/* The list of collectives. Each lists its own algorithms. */
#ifndef COLL_COLLECTIVES_CATALOG_H
#define COLL_COLLECTIVES_CATALOG_H

#include "schedule/choice.h"

#define LIBRARY_ALGORITHM "library" /* the name of a real MPI's own choice */

enum { MAX_COLLECTIVES = 32 };

/* Ends with NULL. */
extern const collective *const catalog[];

/* In any letter case. NULL if there is none. */
const collective *catalog_find(const char *name);

/* Its place in the list, which stands for it where a pointer cannot. */
int catalog_index(const collective *wanted);

#endif
