/* The call that is studied, apart from its rank count and size. */
#ifndef COLLSIM_STUDY_VARIANT_H
#define COLLSIM_STUDY_VARIANT_H

#include "measure/trial.h"
#include "workload/sizes.h"

typedef struct {
    const collective *collective;
    const element_type *type;
    const reduction *op;
    int root;
    bool in_place;
    int64_t seed;
    workload load; /* if the collective is uneven */
} variant;

/* With no option given: a sum of doubles, or else bytes. */
variant variant_usual(const collective *which);

/* A trial of one timed call at that point, with no candidate and no limits yet. Free it with free(). */
trial *variant_trial(const variant *v, int ranks, int64_t bytes);

/* The same call's shape, as if its blocks were even. */
call_shape variant_shape(const variant *v, int ranks, int64_t bytes);

#endif
