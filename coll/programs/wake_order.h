/* Simulated ranks that sleep until one instant wake in the order that they fell asleep, and that order breaks ties
 * between their messages. The programs here and a study's simulations get the same times because both use rank order.
 */
#ifndef COLL_PROGRAMS_WAKE_ORDER_H
#define COLL_PROGRAMS_WAKE_ORDER_H

/* When a rank that is to wake at `instant` begins its last sleep. */
static inline double time_to_fall_asleep(int rank, double instant)
{
    const double lead_s = 2, spacing_s = 0x1p-20; /* room for a million ranks, in steps that add up exactly */
    return instant - lead_s + rank * spacing_s;
}

#endif
