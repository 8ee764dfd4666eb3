/* One call of a collective. A request owns its workspace, its tags and a reference to its schedule, so several may be
 * under way on one context, if all ranks start them in the same order. Each function gives an MPI error class. */
#ifndef COLL_RUNTIME_REQUEST_H
#define COLL_RUNTIME_REQUEST_H

#include "runtime/arguments.h"
#include "runtime/context.h"

typedef struct coll_request coll_request;

/* Checks the call and takes its memory. It sends nothing, so a request may be freed unstarted. It is NULL on failure.
 * The choice and the arguments' lists outlive it. */
int request_new(coll_context *context, const choice *chosen, const call_arguments *arguments, coll_request **made);

size_t request_workspace_bytes(const coll_request *request);

/* A direct function runs to its end in here. A request that has ended may be started again. */
int request_start(coll_request *request);
int request_test(coll_request *request, bool *ended);
int request_wait(coll_request *request);
int request_run(coll_request *request); /* start and wait */
void request_free(coll_request *request);

/* A blocking call by the algorithm's name: new, start, wait and free. */
int context_call(coll_context *context, const collective *which, const char *name, const call_arguments *arguments);

/* Checks the context and the name. The choice is valid until the context's next call. */
int context_choose(coll_context *context, const collective *which, const char *name, const choice **chosen);

/* So that the next call allocates nothing, a context keeps one freed request, and the process one long workspace. */
void request_drop_spare(coll_context *context);
void request_drop_spare_workspace(void);

#endif
