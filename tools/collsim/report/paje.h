/* A trace in the Paje format, which pj_dump and ViTE read. */
#ifndef COLLSIM_REPORT_PAJE_H
#define COLLSIM_REPORT_PAJE_H

#include "report/trace.h"

char *paje_text(const trace *t);

#endif
