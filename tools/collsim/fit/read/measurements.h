/* What `platform fit` is fitted to, as plain data. read.h fills it from users' files. */
#ifndef COLLSIM_FIT_READ_MEASUREMENTS_H
#define COLLSIM_FIT_READ_MEASUREMENTS_H

#include <glib.h>
#include <stdint.h>

typedef enum {
    PAIRS_PING_PONG, /* osu_latency and IMB's PingPong */
    PAIRS_STREAM,    /* osu_bw and osu_mbw_mr: a window of MPI_Isend, then one short reply */
} pair_pattern;

/* Unknown unless the text round the table leaves no doubt. */
typedef enum { PLACE_UNKNOWN, PLACE_INSIDE_A_HOST, PLACE_BETWEEN_HOSTS } pair_place;

typedef struct {
    int64_t bytes;           /* of a message */
    double seconds;          /* of a ping-pong: one way, which is half a round trip. Above zero. */
    double bytes_per_second; /* of a stream: all the pairs together. Above zero. */
} pair_sample;

/* One table of a benchmark between pairs of ranks. */
typedef struct {
    const char *benchmark; /* its usual name, such as "osu_bw" */
    const char *source;    /* "file:line" */
    pair_pattern pattern;
    pair_place place;
    int pairs;       /* that ran at once */
    int window;      /* a stream's messages in flight for each pair; 64, the default, if the text does not say */
    GArray *samples; /* pair_sample: at least one, by rising size */
    int from, to;    /* the ranks of the first pair, which then settle the place; both 0 if they are not known */
} pair_run;

/* One row of the CSV. */
typedef struct {
    const char *collective, *algorithm; /* in lower case, and not checked against what collsim knows */
    const char *source;                 /* "file:line" */
    int ranks;
    int64_t bytes;
    double seconds; /* above zero */
} collective_time;

typedef enum {
    RATE_OF_ARITHMETIC, /* bytes of one operand that a rank reduces */
    RATE_OF_MEMORY      /* bytes that all ranks of a full host copy together, each byte counted once */
} rate_kind;

/* A rate that was timed without any message. */
typedef struct {
    rate_kind kind;
    int64_t bytes; /* of one rank's operand or copy. Above zero. */
    double bytes_per_second;
} local_rate;

/* The arrays are in the order of the files, repeats included. */
typedef struct {
    GArray *pair_runs;
    GArray *collective_times;
    GArray *local_rates;
    int64_t synchronous_from; /* the least size at which a send was seen to wait for its receive; 0 if not known */
    GPtrArray *notes;         /* sentences on what was skipped, for the caller to print */
    GStringChunk *strings;
} measurements;

measurements *measurements_new(void);
void measurements_free(measurements *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(measurements, measurements_free)

/* For the readers: "file:line", which lives as long as the measurements. */
const char *measurements_source(measurements *all, const char *path, guint line);

#endif
