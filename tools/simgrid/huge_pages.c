#include "simgrid/huge_pages.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, NEVER_TRIM = -1 };
enum { SMALL_HEAP_BYTES = 8 << 20 }; /* most trials need no more, and a huge page takes long to clear */
static const size_t HUGE_HEAP_BYTES = (size_t)2 << 30; /* of addresses; the heap goes on with small pages */

void *huge_allocate(size_t bytes)
{
    void *memory;
    if (bytes < HUGE_PAGE)
        return malloc(bytes);
    if (posix_memalign(&memory, HUGE_PAGE, bytes) != 0)
        return NULL;
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void huge_pages_for_heap(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, NEVER_TRIM);
    void *volatile small = malloc(SMALL_HEAP_BYTES); /* or the compiler would drop the pair */
    free(huge_allocate(HUGE_HEAP_BYTES));
    free(small);
}
