/* One call that the program makes, and what its arguments say of its size. */
#ifndef COLL_PMPI_CALL_H
#define COLL_PMPI_CALL_H

#include "pmpi/communicator.h"
#include "runtime/arguments.h"

/* Makes the call through the PMPI function of the binding that the program used. */
typedef int library_call(const call_arguments *arguments);

enum { UNKNOWN_BYTES = -1 };

typedef struct {
    const collective *collective;
    const call_arguments *arguments;
    library_call *library;
    communicator *on; /* NULL if the drop-in keeps nothing for it */

    bool is_served;
    const char *words; /* the algorithm's name, or why the library has the call */
    int status;        /* if it is served */
} program_call;

/* The bytes of a block, or the mean of uneven ones. If collective_size_is_known, all ranks get the same; otherwise each
 * counts the blocks that it knows. UNKNOWN_BYTES for bad arguments. `on` is an intracommunicator. */
int64_t call_block_bytes(const program_call *call);

#endif
