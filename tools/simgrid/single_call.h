/* A shortcut for a built-in that is slow to simulate, in a trial that only times it for comparison: the ranks build
 * their communicators beforehand, and the call that would warm up is the timed one. That holds only if it leaves no
 * message behind, since a second call would then do the same again, apart from how ties are broken. */
#ifndef COLLSIM_SIMGRID_SINGLE_CALL_H
#define COLLSIM_SIMGRID_SINGLE_CALL_H

#include <stdbool.h>

/* Starts to follow all messages. False if there is no memory for that. */
bool single_call_begin(void);

/* Each rank, well before the call. */
void single_call_set_up(void);

/* After the call: whether it was long enough to be worth the shortcut, and all messages were received. */
bool single_call_suffices(void);

#endif
