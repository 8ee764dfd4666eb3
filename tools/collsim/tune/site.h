/* The machine that is tuned: its model, its slots, and the way to race on it. */
#ifndef COLLSIM_TUNE_SITE_H
#define COLLSIM_TUNE_SITE_H

#include "discover/discover.h"
#include "estimate/prices.h"
#include "fit/fit.h"
#include "race/race.h"
#include "tune/contest.h"
#include "tune/ledger.h"

typedef struct {
    const tune_request *request;
    tune_ledger *ledger;
    const char *steps;
    measured_network *measured; /* NULL if it is only simulated */
    machine *given;             /* the user's platform, or NULL */
    GPtrArray *notes;           /* of the last fit, for the user */
    slot_list slots;
    double wall_s_per_effort; /* what races take beside their calls (heats.c); NAN until one has shown it */

    /* These change with each fit. */
    char *platform_path; /* among the steps, under a digest of its text */
    machine *machine;
    char *topology_text;
    topology *tree;
    price_list prices;
    race *race; /* NULL if it is only simulated */
} site;

/* Reads the platform that the user gave, if any. Nothing is written yet. */
bool site_begin(site *s, const tune_request *request, GError **error);

/* Measures the machine unless that has been done, and writes its platform. */
bool site_open(site *s, tune_ledger *ledger, GError **error);
void site_clear(site *s);

/* Fits the platform again, to the times of these contests on the whole job too. */
bool site_refit(site *s, const contest_list *raced, GError **error);

/* Whether the machine that races is itself a simulation. Its times are then exact, and cost wall time by the message.
 */
bool site_races_in_simulation(const site *s);

layout *site_layout(const site *s, const allocation *a);

#endif
