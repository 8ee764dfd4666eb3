/* When each rank enters a call. docs/arrival.md is the manual. */
#ifndef COLLSIM_WORKLOAD_ARRIVAL_H
#define COLLSIM_WORKLOAD_ARRIVAL_H

#include "placement/placement.h"
#include "workload/arrival_file.h"

typedef enum {
    TOGETHER,
    UNIFORM_SPREAD,
    NORMAL_SPREAD,
    EXPONENTIAL_SPREAD,
    LATE_RANK,
    LATE_HOST,
    FROM_FILE
} arrival_law;

typedef struct {
    arrival_law law;
    double seconds; /* the law's width, deviation, mean or delay; of a file, its latest offset */
    char *who;      /* the late rank or host, or NULL if that is drawn */
    int rank;       /* that rank's number */
    int draws;
    arrival_table listed;
} arrival;

/* Whether the value of --arrival is a file's name, rather than a law. */
bool arrival_is_file(const char *text);

/* From --arrival and --draws, which are NULL if absent. */
bool arrival_parse(const char *text, const char *count, arrival *a, GError **error);
void arrival_clear(arrival *a);

/* Whether it can apply to those ranks. */
bool arrival_check(const arrival *a, const machine *m, const placement *p, GError **error);

/* Each rank's seconds after the first, draw after draw. There are fewer than `a->draws` if those are all that differ.
 * The caller frees them with g_free. */
double *arrival_draw(const arrival *a, const machine *m, const placement *p, int64_t seed, int *draws);

/* The value of --arrival for the same law with another time. */
char *arrival_law_text(const arrival *a, double seconds);

/* As in "rank 3 is 50 us late". NULL if ranks start together. */
char *arrival_words(const arrival *a);

#endif
