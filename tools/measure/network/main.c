/* coll-measure: times the machine that it runs on, and prints what it found as JSON. docs/measure.md has the format. */
#include "measure/network/costs.h"
#include "measure/network/links.h"
#include "measure/network/waiting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: mpirun -n RANKS coll-measure-MPI [--seconds S] [--costs-only] > FILE\n\n"
    "Times the network, and finds which hosts share a switch. `collsim platform import FILE` reads the result.\n\n"
    "  --seconds S    The time limit (default: 60)\n"
    "  --costs-only   Leave the hierarchy out\n";

enum { FORMAT_VERSION = 1, DEFAULT_SECONDS = 60, LONGEST_SECONDS = 86400, EXIT_BAD_INPUT = 2 };

/* Nobody waits for simulated seconds, so a slow simulated network gets all that it needs. */
static const double SIMULATED_LIMIT = 1e6;

/* Shares of the time limit */
static const double LINKS_SHARE = 0.8, BETWEEN_SHARE = 0.12, INSIDE_SHARE = 0.04, LOCAL_SHARE = 0.01;

typedef struct {
    double seconds;
    bool costs_only, in_lines, wants_help;
    const char *refused; /* the argument */
} options;

static options read_options(int argc, char **argv)
{
    options given = {.seconds = DEFAULT_SECONDS};
    for (int i = 1; i < argc && !given.refused; i++) {
        if (strcmp(argv[i], "--costs-only") == 0) {
            given.costs_only = true;
        } else if (strcmp(argv[i], "--lines") == 0) {
            given.in_lines = true;
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            given.wants_help = true;
        } else if (strcmp(argv[i], "--seconds") == 0 && i + 1 < argc) {
            char *end;
            given.seconds = strtod(argv[++i], &end);
            if (*end || !(given.seconds > 0 && given.seconds <= LONGEST_SECONDS))
                given.refused = argv[i];
        } else {
            given.refused = argv[i];
        }
    }
    return given;
}

static json_t *describe_job(const job *j)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length;
    MPI_Get_library_version(library, &length);
    json_t *hosts = json_array(), *ranks = json_array();
    for (int host = 0; host < j->hosts; host++)
        json_array_append_new(hosts, json_string(j->at[host].name));
    for (int rank = 0; rank < j->ranks; rank++)
        json_array_append_new(ranks, json_integer(j->host_of_rank[rank]));
    return json_pack("{ss si ss% so so}", "format", "coll-network", "version", FORMAT_VERSION, "library", library,
                     strcspn(library, ",\n"), "hosts", hosts, "host_of_rank", ranks);
}

static const job_host *fullest_host(const job *j)
{
    const job_host *fullest = j->at;
    for (const job_host *host = j->at; host < j->at + j->hosts; host++)
        if (host->count > fullest->count)
            fullest = host;
    return fullest;
}

static void measure(crew *c, const job *j, const options *given, output *out, json_t *result)
{
    int usual[] = {0, 1};
    bool has_links = j->hosts > 1 && !given->costs_only;
    double limit = SIMULATED ? SIMULATED_LIMIT : given->seconds;
    double scale = has_links ? limit : limit / (1 - LINKS_SHARE);
    if (has_links)
        json_object_set_new(result, "hierarchy", measure_links(c, j, out, LINKS_SHARE * scale, usual));
    if (j->hosts > 1) {
        output_step(out, "messages between hosts, by size");
        int from = j->at[usual[0]].ranks[0], to = j->at[usual[1]].ranks[0];
        json_object_set_new(result, "between_hosts", measure_pair(c, out, from, to, BETWEEN_SHARE * scale));
    }
    const job_host *host = fullest_host(j);
    if (host->count > 1) {
        output_step(out, "messages inside a host, by size");
        json_object_set_new(result, "inside_a_host",
                            measure_pair(c, out, host->ranks[0], host->ranks[1], INSIDE_SHARE * scale));
        json_object_set_new(result, "memory", measure_memory(c, host, LOCAL_SHARE * scale));
    }
    output_step(out, "arithmetic");
    json_object_set_new(result, "arithmetic", measure_arithmetic(c, LOCAL_SHARE * scale));
}

static int conduct(const job *j, const options *given)
{
    crew *c = crew_new();
    output out = {given->in_lines, .start = MPI_Wtime()};
    json_auto_t *result = describe_job(j);
    const char *obstacle = NULL;
    _Static_assert(MOST_HOSTS == 16384, "the message below names the limit");
    if (j->ranks == 1)
        obstacle = "the job has one rank. If you asked for more, this program is for another MPI than the launcher's";
    else if (j->hosts > MOST_HOSTS)
        obstacle = "the job has more than 16384 hosts";
    else if (!result || json_array_size(json_object_get(result, "hosts")) != (size_t)j->hosts)
        obstacle = "a host's name is not UTF-8";
    else
        measure(c, j, given, &out, result);
    crew_free(c);
    if (!obstacle) {
        json_object_set_new(result, "seconds", json_real(MPI_Wtime() - out.start));
        obstacle = output_result(&out, result) ? NULL : "cannot write the result";
    }
    if (obstacle)
        fprintf(stderr, "coll-measure: %s\n", obstacle);
    return obstacle ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    int rank, status = EXIT_SUCCESS;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    options given = read_options(argc, argv);
    if (given.refused) {
        if (rank == 0)
            fprintf(stderr, "coll-measure: cannot use the argument '%s'\n%s", given.refused, usage);
        status = EXIT_BAD_INPUT;
    } else if (given.wants_help) {
        if (rank == 0)
            fputs(usage, stdout);
    } else {
        job j = job_gather();
        if (rank == 0)
            status = conduct(&j, &given);
        else
            crew_serve();
        job_free(&j);
    }
    MPI_Finalize();
    return status;
}
