/* Records a rank's call of a built-in. Its messages are noted in place of being sent, so it hardly ever waits.
 * That is sound unless it acts on what it receives. */
#ifndef COLLSIM_SIMGRID_RECORDER_H
#define COLLSIM_SIMGRID_RECORDER_H

#include "simgrid/recording.h"

#include <mpi.h>

/* Memory that a rank may keep payload in. */
typedef struct {
    const char *start;
    size_t bytes;
    place place;
} region;

/* One of SMPI's requests. */
typedef struct {
    recorded_step transfer;
    int started; /* its step, until it is waited for; else -1 */
} recorded_request;

typedef struct {
    recording *recording;
    int rank;
    MPI_Datatype type; /* the call's */
    MPI_Op op;
    int64_t most_messages;
    /* Neither returns. */
    void (*too_long)(void);
    void (*cannot_follow)(void);

    VECTOR(recorded_step) steps; /* these two join the recording at the end */
    number_list awaited;
    int64_t messages;
    VECTOR(region) regions;
    int64_t work_units;
    VECTOR(recorded_request) requests;
    int untaken; /* transfers that waits for any one have left */
    bool was_interrupted;
    int doublings; /* of each length, while an algorithm runs on a fraction of its data */
} recorder;

/* The running rank's, while it records. Otherwise NULL. */
extern recorder *recorder_running;

/* Between these two lies the call. The second is false if the call was interrupted, and must be made again. */
void recorder_begin(recorder *r);
bool recorder_end(recorder *r);

/* Between these two, messages are really sent. */
recorder *recorder_interrupt(void);
static inline void recorder_resume(recorder *r) { recorder_running = r; }

/* The first takes the rank's input or output, and the other two its scratch. */
void recorder_add_buffer(recorder *r, const void *start, size_t bytes, buffer which);
void recorder_allocated(recorder *r, const void *start, size_t bytes);
void recorder_released(recorder *r, const void *start);

void recorder_copy(recorder *r, const void *source, void *target, size_t bytes);
void recorder_reduce(recorder *r, const void *source, void *target, size_t bytes, MPI_Datatype type, MPI_Op op);

recorded_step recorder_describe(recorder *r, recorded_kind kind, const void *data, int64_t bytes, MPI_Datatype type,
                                envelope address);
int recorder_post(recorder *r, const recorded_step *transfer); /* gives its step */

/* A wait covers the transfers that are added to it. `status` may be MPI_STATUS_IGNORE. */
void recorder_begin_wait(recorder *r);
void recorder_await(recorder *r, int transfer, MPI_Status *status);

/* Makes it a wait for any one transfer, of these and of those that such waits have left. */
void recorder_take_any(recorder *r);

/* The length of the message that a wait's status is of. Only this makes a rank wait for another. */
int64_t recorder_length(recorder *r, const MPI_Status *status);

#endif
