/* A band is a rule in the making: one collective, a range of sizes, and either the tuned job or a class of
 * communicators. */
#ifndef COLLSIM_TUNE_BAND_H
#define COLLSIM_TUNE_BAND_H

#include "rules/rating.h"
#include "tune/site.h"

/* A contest that tests a band, and what the band's rule would run there. */
typedef struct {
    contest *contest;
    const char *pick; /* NULL if it has nothing to run */
    gain measured;
} band_test;

typedef struct {
    const collective *collective;
    shape_class of;
    int64_t bytes;     /* that it was tuned at */
    int64_t from, end; /* the sizes that it covers */
    VECTOR(rule_candidate) candidates;
    VECTOR(band_test) tests;
    bool replaces_library;
} band;

typedef VECTOR(band) band_list;

/* Adds a band for each size of these contests, or one for all where ranks do not know the size. The contests are of one
 * collective and class. */
void bands_add(band_list *bands, const contest_list *contests);
void band_list_free(band_list *bands);

/* The band's one candidate is the leader of its weightiest contest. */
void band_take_leader(const site *s, band *b);

/* Its candidates are the leaders of those contests that resemble its own. Each test gets the pick of the others'
 * leaders, as an allocation that was never seen would. */
void band_pool_leaders(const site *s, band *b, const contest_list *all);

/* Enters each pick and the library in its contest. */
void band_enter_tests(const band *b);

/* Once they have run. */
void band_judge(const site *s, band *b);

/* Names are interned. */
static inline bool same_candidate(const rule_candidate *a, const rule_candidate *b)
{
    return a->name == b->name && memcmp(&a->found_on, &b->found_on, sizeof a->found_on) == 0;
}

/* The geometric mean over its tests. */
double band_gain(const band *b);

/* NULL if none covers the call. */
const band *bands_find(const band_list *bands, const collective *which, shape_class of, int64_t bytes);

#endif
