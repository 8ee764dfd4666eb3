/* A driver makes a trial's calls: it fills each rank's buffers, calls, and checks the answer. It serves the ranks of
 * one process, which on a real MPI is one rank and in a simulation is all of them. It sends no message of its own.
 *
 * For each call, each rank does driver_load, waits for the start, and does driver_call and driver_verify. Starting the
 * ranks together, and timing them, is the back end's part. */
#ifndef COLLSIM_MEASURE_DRIVER_H
#define COLLSIM_MEASURE_DRIVER_H

#include "coll/coll.h"
#include "measure/measurement.h"
#include "measure/trial.h"

/* What the back end gives a driver. */
typedef struct {
    int first_rank, rank_count; /* those of this process */
    bool real_data;             /* if not, the payload is neither written nor read */
    void *(*allocate)(size_t bytes);
    void (*release)(void *memory);
    double (*clock)(void); /* seconds */
} driver_setup;

/* Whom one rank calls. */
typedef struct {
    coll_context *context;  /* libcoll's algorithm of the trial's name; or if this is NULL */
    any_function *stand_in; /* a plug-in; or if this is NULL too, MPI's own collective */
    MPI_Comm comm;
    MPI_Op op; /* must compute the trial's operator */
} callee;

typedef struct {
    const char *input, *output;
    size_t input_bytes, output_bytes;
} driver_buffers;

typedef struct driver driver;

/* Each kind of driver starts with this. */
struct driver {
    const struct driver_methods *methods;
    const trial *trial;
    driver_setup setup;
};

typedef struct driver_methods {
    void (*load)(driver *d, int rank, int call_number);
    int (*call)(driver *d, int rank, int call_number, const callee *target);
    bool (*verify)(driver *d, int rank, int call_number, reason *why);
    void (*describe)(const driver *d, run_detail *detail);                /* may be NULL */
    driver_buffers (*locate)(const driver *d, int rank, int call_number); /* NULL if MPI has no such call */
    void (*free)(driver *d);
} driver_methods;

/* measure/drivers.h makes one. */
void driver_free(driver *d);

/* Calls are numbered from 0, and the data differ from each to the next. */
void driver_load(driver *d, int rank, int call_number);
int driver_call(driver *d, int rank, int call_number, const callee *target); /* gives an MPI error code */
bool driver_verify(driver *d, int rank, int call_number, reason *why);

/* The buffers that the rank passes to MPI's own collective. */
driver_buffers driver_locate(const driver *d, int rank, int call_number);

/* Adds what only the driver sees of the last call. */
void driver_describe(const driver *d, run_detail *detail);

/* The failure that a call's error code stands for. */
measurement driver_failure(int rank, int error_code, const callee *target);

/* A collective without data has an order of events for its answer. So after the timed calls come more, in each of which
 * one rank enters late. This gives those ranks, and their number. */
enum { MOST_LATE_ENTRIES = 3 };
int driver_late_ranks(const trial *t, int ranks[MOST_LATE_ENTRIES]);

/* Whether a rank waited for the late one, if it had to. Both times are on one clock. */
bool driver_verify_wait(const trial *t, int rank, double left_at, int late_rank, double late_entry_at, reason *why);

#endif
