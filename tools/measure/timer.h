#ifndef COLLSIM_MEASURE_TIMER_H
#define COLLSIM_MEASURE_TIMER_H

/* What a time comes from. */
typedef enum {
    TIMED_BY_SMPI,   /* the full simulation */
    TIMED_BY_PLAYER, /* estimate/player.h */
    TIMED_BY_MACHINE,
    TIMER_COUNT
} timer_kind;

#endif
