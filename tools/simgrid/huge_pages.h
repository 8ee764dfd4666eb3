/* A trial fills much fresh memory once and reads it at random. With small pages, faults and misses of the TLB are then
 * a fifth of its time. Where the system has no huge pages to give, these change nothing. */
#ifndef COLLSIM_SIMGRID_HUGE_PAGES_H
#define COLLSIM_SIMGRID_HUGE_PAGES_H

#include <stddef.h>

/* As malloc, but with huge pages. */
void *huge_allocate(size_t bytes);

/* Gives them to all that malloc hands out from now on, and keeps what is freed. It is for a short-lived process that
 * uses what it allocates. */
void huge_pages_for_heap(void);

#endif
