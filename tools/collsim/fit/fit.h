/* Sets a platform's costs from measurements, and keeps its topology. docs/fit.md gives the method. */
#ifndef COLLSIM_FIT_FIT_H
#define COLLSIM_FIT_FIT_H

#include "fit/request.h"
#include "fit/summary.h"

typedef struct {
    char *xml; /* the fitted platform */
    fit_summary summary;
} fitted_platform;

/* It prints nothing, and runs SimGrid only in child processes. The same request gives the same result. */
fitted_platform *platform_fit(const fit_request *request, GError **error);
void fitted_platform_free(fitted_platform *fitted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fitted_platform, fitted_platform_free)

#endif
