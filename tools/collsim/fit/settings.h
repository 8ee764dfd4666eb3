/* The settings of a platform that give a fit's values. */
#ifndef COLLSIM_FIT_SETTINGS_H
#define COLLSIM_FIT_SETTINGS_H

#include "fit/unknowns.h"
#include "platform/read/machine.h"

/* Keys and values in turn, for the platform that the fit started from. */
GStrv fitted_settings(const unknowns *all, const machine *before);

#endif
