/* Finds the values of the unknowns for fixed ranges: robust least squares on the logarithms of times, with weak priors.
 */
#ifndef COLLSIM_FIT_LEAST_SQUARES_H
#define COLLSIM_FIT_LEAST_SQUARES_H

#include "fit/observation.h"

typedef struct {
    const GArray *observations;
    double noise[OBSERVATION_KINDS]; /* the usual error of a logarithm; errors of several times that count little */
} fit_data;

/* With the greatest noise that each kind is granted. */
fit_data fit_data_of(const GArray *observations);

/* Lowers the noise to the errors that are left, so that exact data are followed closely and rough data loosely. */
void fit_data_judge_noise(fit_data *data, const unknowns *all);

/* The negative logarithm of the probability of these values, but for a constant. */
double misfit(const fit_data *data, const unknowns *all);

/* Both set the values and uncertainties of the unknowns that are not pinned, and give the misfit. The second is for
 * values that may be far off, where every observation would seem an outlier. */
double solve(const fit_data *data, unknowns *all);
double solve_from_afar(const fit_data *data, unknowns *all);

#endif
