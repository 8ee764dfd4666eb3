#include "simgrid/self_check.h"

#include "simgrid/model.h"
#include "simgrid/query.h"
#include "simgrid/release.h"
#include "simgrid/requests.h"
#include "simgrid/versions.h"

#include <math.h>
#include <mpi.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <stdio.h>
#include <sys/mman.h>

/* Ranks 0 to 2 share the first host, and each later rank has its own. Every link moves BYTES in one second, and has
 * next to no latency. */
enum { RANKS = 9, LAST_ON_FIRST_HOST = 2, BYTES = 1000, MOST_MESSAGES = 6 };
#define STOCK_SEND_S 0.25
#define RECEIVE_S 0.125
#define LOOPBACK_LATENCY_S 1e-8
#define LOCAL_LATENCY_S 0.5
/* clang-format off */
static const char PLATFORM[] =
    "<?xml version='1.0'?><!DOCTYPE platform SYSTEM 'https://simgrid.org/simgrid.dtd'>"
    "<platform version='4.1'><config>"
    "<prop id='network/model' value='SMPI'/>"
    "<prop id='network/crosstraffic' value='no'/>"
    "<prop id='network/bandwidth-factor' value='0.5'/>"
    "<prop id='smpi/bw-factor' value='0:1'/>"
    "<prop id='smpi/lat-factor' value='0:1'/>"
    "<prop id='smpi/ois' value='100:" G_STRINGIFY(STOCK_SEND_S) ":0'/>"
    "<prop id='smpi/simulate-computation' value='no'/>"
    "</config>"
    "<cluster id='c' prefix='n' suffix='' radical='0-6' speed='1f' bw='1016Bps' lat='10ns'"
    " loopback_bw='1016Bps' loopback_lat='" G_STRINGIFY(LOOPBACK_LATENCY_S) "s'/>"
    "</platform>";
/* clang-format on */
static const double BANDWIDTH_FACTOR = FACTORS_HAVE_ONE_KEY ? 0.5 : 1;

static const double TRIAL_PERIOD_S = 100, TOLERANCE_S = 1e-3;

typedef struct {
    const char *fault; /* what is wrong if the time is */
    machine_model model;
    int bytes;
    struct {
        int from, to;
    } messages[MOST_MESSAGES]; /* none is from rank 0, which ends the list */
    bool reduces;              /* rank 0 applies an operator to `bytes` */
    double transfers;          /* the expected time: so many times that of BYTES on a link, */
    double own_time;           /* and so many seconds */
} known_answer;

/* Those of the default model come last, since it cannot be undone. Its costs are set in `simulate`. */
static const known_answer answers[] = {
    {"it reads the factors on bandwidth in another way",
     MODEL_STOCK,
     BYTES,
     {{3, 4}},
     .transfers = 1,
     .own_time = STOCK_SEND_S},
    {"it prices short messages in another way",
     MODEL_STOCK,
     0,
     {{3, 4}},
     .transfers = (double)ENVELOPE_BYTES / (BYTES + ENVELOPE_BYTES),
     .own_time = OVERHEADS_START_AT_FIRST_PIECE ? 0 : STOCK_SEND_S},
    {"receives are not charged", MODEL_DEFAULT, BYTES, {{3, 4}}, .transfers = 1, .own_time = RECEIVE_S},
    {"reductions are not charged", MODEL_DEFAULT, BYTES, .reduces = true, .own_time = 1},
    {"latency inside a host is not scaled",
     MODEL_DEFAULT,
     BYTES,
     {{1, 0}},
     .transfers = 1,
     .own_time = LOCAL_LATENCY_S + RECEIVE_S},
    {"copies inside a host do not share its rate",
     MODEL_DEFAULT,
     BYTES,
     {{1, 0}, {2, 0}},
     .transfers = 2,
     .own_time = LOCAL_LATENCY_S + 2 * RECEIVE_S},
    {"a link carries more than its bandwidth",
     MODEL_DEFAULT,
     BYTES,
     {{3, 6}, {3, 0}, {4, 7}, {4, 0}, {5, 8}, {5, 0}},
     .transfers = 3,
     .own_time = 3 * RECEIVE_S},
};

static machine_costs costs;
static double longest[G_N_ELEMENTS(answers)];

static void take_part(const known_answer *trial, int rank)
{
    static char buffers[MOST_MESSAGES][2][BYTES];
    g_autofree MPI_Request *requests = g_new(MPI_Request, MOST_MESSAGES);
    int count = 0;
    for (int i = 0; i < MOST_MESSAGES && trial->messages[i].from > 0; i++) {
        int from = trial->messages[i].from, to = trial->messages[i].to;
        if (rank == from)
            MPI_Isend(buffers[i][0], trial->bytes, MPI_BYTE, to, 0, MPI_COMM_WORLD, &requests[count++]);
        else if (rank == to)
            MPI_Irecv(buffers[i][1], trial->bytes, MPI_BYTE, from, 0, MPI_COMM_WORLD, &requests[count++]);
    }
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    if (trial->reduces && rank == 0)
        MPI_Reduce_local(buffers[0][0], buffers[0][1], trial->bytes, MPI_BYTE, MPI_BOR);
}

static void run_rank(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        double start = (double)(i + 1) * TRIAL_PERIOD_S;
        sg_actor_sleep_until(start);
        costs.model = answers[i].model;
        take_part(&answers[i], rank);
        longest[i] = fmax(longest[i], simgrid_get_clock() - start);
    }
    MPI_Finalize();
}

static void deploy_ranks(void)
{
    int file = memfd_create("deployment", 0);
    dprintf(file, "<?xml version='1.0'?><!DOCTYPE platform SYSTEM 'https://simgrid.org/simgrid.dtd'>"
                  "<platform version='4.1'>");
    for (int rank = 0; rank < RANKS; rank++)
        dprintf(file,
                "<actor host='n%d' function='check'><prop id='instance_id' value='check'/>"
                "<prop id='rank' value='%d'/></actor>",
                MAX(0, rank - LAST_ON_FIRST_HOST), rank);
    dprintf(file, "</platform>");
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    SMPI_app_instance_register("check", run_rank, RANKS);
    simgrid_load_deployment(path);
}

static void simulate(const void *unused, GString *fault)
{
    (void)unused;
    by_size_parse("0", &costs.send);
    by_size_parse(G_STRINGIFY(RECEIVE_S), &costs.receive);
    costs.reduce_rate = (by_size){.count = 1, .at = {{.base = BYTES}}};
    costs.local_latency_factor = (by_size){.count = 1, .at = {{.base = LOCAL_LATENCY_S / LOOPBACK_LATENCY_S}}};
    model_install(&costs);
    deploy_ranks();
    simgrid_run();
    if (requests_started() == 0)
        g_string_append(fault,
                        "its calls bypass collsim's hooks, as they do if it was linked with -Bsymbolic-functions");
    for (size_t i = 0; i < G_N_ELEMENTS(answers) && fault->len == 0; i++) {
        double expected = answers[i].transfers / BANDWIDTH_FACTOR + answers[i].own_time;
        if (fabs(longest[i] - expected) > TOLERANCE_S)
            g_string_printf(fault, "%s (a test took %.3f s in place of %.3f s)", answers[i].fault, longest[i],
                            expected);
    }
}

char *simgrid_self_check(void)
{
    static bool has_passed;
    if (has_passed)
        return NULL;
    char *options[] = {"--cfg=contexts/stack-size:256", NULL};
    g_auto(simgrid_reply) reply =
        simgrid_ask(&(simgrid_query){.xml = PLATFORM, .options = options, .question = simulate});
    if (reply.status == SIMGRID_NOT_STARTED)
        return g_strdup_printf("cannot start SimGrid: %s", reply.cause);
    has_passed = reply.status == SIMGRID_ANSWERED && reply.answer->len == 0;
    if (has_passed)
        return NULL;
    simgrid_release loaded = simgrid_loaded_release();
    const char *fault = reply.answer ? reply.answer->str : reply.cause ? reply.cause : "it was killed";
    return g_strdup_printf(
        "this SimGrid %d.%d would give wrong times: %s; use Debian's build of 3.32 or 4.0, or build one "
        "of those from source",
        loaded.major, loaded.minor, fault);
}
