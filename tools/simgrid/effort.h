#ifndef COLLSIM_SIMGRID_EFFORT_H
#define COLLSIM_SIMGRID_EFFORT_H

#include "estimate/player.h"

/* Roughly the wall seconds that SMPI would take for one call that the player has timed. */
static inline double simgrid_effort(int64_t messages, const play_outcome *played)
{
    const double S_A_MESSAGE = 8e-6, S_A_SOLVED_LINK = 4e-8;
    return S_A_MESSAGE * (double)messages + S_A_SOLVED_LINK * played->full_solver_work;
}

#endif
