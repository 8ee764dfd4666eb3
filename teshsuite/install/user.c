/* A user's program. Its functions have names that libcoll also uses inside. */
#include <coll/coll.h>
#include <stdio.h>

int execute(void);
int schedule_new(void);
int execute(void) { return 20; }
int schedule_new(void) { return 1; }

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    coll_context *context;
    int mine = execute() + schedule_new(), direct = 0, through_mpi = 0;
    if (!coll_create(MPI_COMM_WORLD, &context))
        coll_allreduce(context, "ring", &mine, &direct, 1, MPI_INT, MPI_SUM);
    coll_free(&context);
    MPI_Allreduce(&mine, &through_mpi, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("sums %d %d\n", direct, through_mpi);
    return MPI_Finalize();
}
