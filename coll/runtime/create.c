/* The public way to make and free a context. */
#include "runtime/request.h"

enum { NO_TOPOLOGY = 0, UNREADABLE_TOPOLOGY = 1 };

static int find_layout(coll_context *context, const topology *machine, const reason *unreadable)
{
    char name[MPI_MAX_PROCESSOR_NAME];
    int length;
    MPI_Get_processor_name(name, &length);
    introduction mine = {text_key(name), unreadable ? UNREADABLE_TOPOLOGY : NO_TOPOLOGY};
    if (machine)
        mine.topology = machine->fingerprint;
    introduction *all = NEW_ARRAY(introduction, context->ranks);
    uint64_t *hosts = NEW_ARRAY(uint64_t, context->ranks);
    int status = context_allgather(context->comm, &mine, all, sizeof mine);
    if (unreadable)
        status = context_fail(context, MPI_ERR_FILE, "%s", unreadable->text);
    for (int rank = 0; rank < context->ranks && !status; rank++) {
        hosts[rank] = all[rank].host;
        if (all[rank].topology != mine.topology)
            status = context_fail(context, MPI_ERR_NOT_SAME, "ranks %d and %d do not read the same topology",
                                  context->rank, rank);
    }
    if (!status) {
        context->layout = context->own_layout = layout_new(machine, hosts, context->ranks, &context->error);
        if (context->layout)
            context->own_layout->one_local_receive = needs_one_local_receive();
        else
            status = MPI_ERR_TOPOLOGY;
    }
    if (status == MPI_ERR_TOPOLOGY && machine && !topology_find(machine, mine.host))
        because(&context->error, "the topology does not list host '%.200s'; add it to \"hosts\"", name);
    free(all);
    free(hosts);
    return status;
}

int coll_create(MPI_Comm comm, coll_context **context)
{
    if (!context)
        return MPI_ERR_ARG;
    MPI_Comm reserved;
    if (comm == MPI_COMM_NULL || is_intercommunicator(comm) || MPI_Comm_dup(comm, &reserved) != MPI_SUCCESS) {
        *context = NEW_ARRAY(coll_context, 1);
        return context_fail(*context, MPI_ERR_COMM, "libcoll needs an intracommunicator that MPI can duplicate");
    }
    MPI_Comm_set_errhandler(reserved, MPI_ERRORS_RETURN);
    *context = context_new(reserved, NULL);
    (*context)->owns_comm = true;

    const char *path = getenv("COLL_TOPOLOGY");
    bool wanted = path && *path;
    reason why;
    topology *machine = wanted ? topology_from_file(path, &why) : NULL;
    int status = find_layout(*context, machine, wanted && !machine ? &why : NULL);
    topology_free(machine);
    return status;
}

int coll_free(coll_context **handle)
{
    if (!handle || !*handle)
        return MPI_ERR_ARG;
    request_drop_spare(*handle);
    request_drop_spare_workspace();
    int status = context_free(*handle);
    *handle = NULL;
    return status;
}

const char *coll_error(const coll_context *context) { return context ? context->error.text : "there is no context"; }
