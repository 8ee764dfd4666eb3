/* scenes NAME...: plays these scenes. "sessions" does without MPI_Init, and so plays alone. */
#include "scene.h"

#include <string.h>

int rank, ranks;
char *program;

void sum_on(MPI_Comm comm, int value)
{
    int size, sum = 0;
    MPI_Comm_size(comm, &size);
    MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, comm);
    CHECK(sum == value * size);
}

static int play(const scene *scenes, const char *name)
{
    for (; scenes->name; scenes++)
        if (strcmp(scenes->name, name) == 0) {
            scenes->play();
            return 1;
        }
    return 0;
}

static void play_sessions(void)
{
#ifdef MPI_SESSION_NULL
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "scene", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    sum_on(comm, 1);
    sum_on(comm, 2);
    MPI_Group_free(&group);
    MPI_Comm_free(&comm);
    MPI_Session_finalize(&session);
#else
    puts("this library has no sessions");
#endif
}

int main(int argc, char **argv)
{
    program = argv[0];
    if (strcmp(argv[1], "sessions") == 0) {
        play_sessions();
        return 0;
    }
    int level;
    MPI_Init_thread(&argc, &argv, strcmp(argv[1], "threads") == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    for (int i = 1; i < argc; i++)
        CHECK(play(argument_scenes, argv[i]) + play(communicator_scenes, argv[i]) + play(drifting_scenes, argv[i]) ==
              1);
    return MPI_Finalize();
}
