#ifndef COLLSIM_EXPORT_SAMPLE_SIZES_H
#define COLLSIM_EXPORT_SAMPLE_SIZES_H

#include "export/repertoire.h"

/* The study's sizes, and for libcoll more between them, where another winner may hide. Each has been searched. */
GArray *sample_sizes(timings *t, const repertoire *from);

#endif
