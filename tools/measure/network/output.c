#include "measure/network/output.h"

#include "measure/network/hierarchy/basics.h"

#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const double LONGEST_SILENCE = 10;
enum { PART_BYTES = 400, DIGITS = 6 };

/* Not MPI_Wtime, which in simulation is not the time that the user waits. */
static double wall_time(void) { return (double)time(NULL); }

static void print_line(json_t *line)
{
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(line);
}

void output_step(output *out, const char *step)
{
    out->step = step;
    out->last_line = wall_time();
    if (out->in_lines)
        print_line(json_pack("{ss}", "step", step));
    else
        fprintf(stderr, "coll-measure: %5.1f s: %s\n", MPI_Wtime() - out->start, step);
}

void output_stay_alive(output *out)
{
    if (wall_time() > out->last_line + LONGEST_SILENCE)
        output_step(out, out->step);
}

bool output_result(const output *out, const json_t *result)
{
    size_t flags = JSON_ENSURE_ASCII | JSON_REAL_PRECISION(DIGITS) | (out->in_lines ? JSON_COMPACT : JSON_INDENT(1));
    AUTO_FREE char *text = json_dumps(result, flags);
    if (!text)
        return false;
    if (out->in_lines) {
        for (const char *rest = text; *rest; rest += strnlen(rest, PART_BYTES))
            print_line(json_pack("{ss%}", "part", rest, strnlen(rest, PART_BYTES)));
        print_line(json_pack("{sb}", "end", true));
    } else {
        puts(text);
    }
    return fflush(stdout) == 0 && !ferror(stdout);
}
