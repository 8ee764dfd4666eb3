/* unchanged COLLECTIVE CASES: a plain MPI program that checks its calls of one collective, or with "all" of each. */
#include "calls.h"
#include "collectives/catalog.h"

#include <string.h>

static int run_cases(const collective *which, int cases)
{
    int faults = 0;
    for (int number = 0; number < cases; number++) {
        if (which->has_operator && call_misstates_its_operator(number))
            continue;
        drawn_call call = call_draw(which, MPI_COMM_WORLD, number);
        const char *fault = which->call_mpi(&call.arguments, NULL) ? "an error" : call_fault(&call);
        if (fault)
            faults += printf("%s, case %d: %s\n", which->name, number, fault) > 0;
        call_free(&call);
    }
    return faults;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, faults = 0, total;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (const collective *const *which = catalog; *which; which++)
        if ((*which)->call_mpi && (strcmp(argv[1], "all") == 0 || strcmp(argv[1], (*which)->name) == 0))
            faults += run_cases(*which, atoi(argv[2]));
    PMPI_Reduce(&faults, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d faults\n", total);
    MPI_Finalize();
    return 0;
}
