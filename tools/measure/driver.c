#include "measure/driver.h"

void driver_free(driver *d) { d->methods->free(d); }

void driver_load(driver *d, int rank, int call_number)
{
    if (d->setup.real_data)
        d->methods->load(d, rank, call_number);
}

int driver_call(driver *d, int rank, int call_number, const callee *target)
{
    return d->methods->call(d, rank, call_number, target);
}

bool driver_verify(driver *d, int rank, int call_number, reason *why)
{
    return !d->setup.real_data || d->methods->verify(d, rank, call_number, why);
}

driver_buffers driver_locate(const driver *d, int rank, int call_number)
{
    return d->methods->locate(d, rank, call_number);
}

void driver_describe(const driver *d, run_detail *detail)
{
    if (d->methods->describe)
        d->methods->describe(d, detail);
}

measurement driver_failure(int rank, int error_code, const callee *target)
{
    if (!target->context)
        return measurement_of_failure(STATUS_CRASH, "rank %d returned MPI error %d", rank, error_code);
    trial_status status = error_code == MPI_ERR_UNSUPPORTED_OPERATION ? STATUS_UNSUPPORTED : STATUS_CRASH;
    return measurement_of_failure(status, "rank %d: %s", rank, coll_error(target->context));
}

int driver_late_ranks(const trial *t, int ranks[MOST_LATE_ENTRIES])
{
    if (trial_collective(t)->counts != NO_DATA || !trial_checks(t))
        return 0;
    for (int i = 0; i < MOST_LATE_ENTRIES; i++)
        ranks[i] = (t->ranks - 1) * i / (MOST_LATE_ENTRIES - 1);
    return MOST_LATE_ENTRIES;
}

bool driver_verify_wait(const trial *t, int rank, double left_at, int late_rank, double late_entry_at, reason *why)
{
    if (left_at >= late_entry_at)
        return true;
    call_shape call = trial_shape(t);
    for (holding h = {0}; call_next_holding(&call, rank, &h);)
        if (late_rank >= h.first_rank && late_rank < h.first_rank + h.ranks)
            return because(why, "rank %d left before rank %d had entered", rank, late_rank);
    return true;
}
