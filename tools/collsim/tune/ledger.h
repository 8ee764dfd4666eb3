/* A tuning's folder and its clock. The ledger keeps how long each step took, so that a tuning that resumes spends its
 * budget as it did before, asks for the same races, and finds their results. */
#ifndef COLLSIM_TUNE_LEDGER_H
#define COLLSIM_TUNE_LEDGER_H

#include "tune/request.h"

#define LEDGER_FILE "tune.json"
#define STEPS_FOLDER "steps"
#define PLATFORM_FILE "platform.xml"
#define RULES_FILE "rules.json"

typedef struct tune_ledger tune_ledger;

/* Makes the folder. It resumes an unfinished tuning of the same request, and else forgets the earlier one's steps. */
tune_ledger *ledger_open(const tune_request *request, GError **error);
void ledger_free(tune_ledger *l);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tune_ledger, ledger_free)

/* The folder for the steps' own files. */
const char *ledger_steps(const tune_ledger *l);

/* Tells the user what comes next. */
G_GNUC_PRINTF(2, 3) void ledger_announce(const tune_ledger *l, const char *format, ...);

bool ledger_end_step(tune_ledger *l, GError **error);
bool ledger_finish(tune_ledger *l, GError **error);

double ledger_spent(const tune_ledger *l);

/* The seconds that are left until that share of the budget is spent. They may be negative. */
double ledger_left(const tune_ledger *l, double share);

#endif
