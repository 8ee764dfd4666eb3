#include "slurm/script.h"

#include "store/manifest.h"
#include "store/rebuild.h"

/* A task is given this much more memory than its simulations may use. */
enum { MIB = 1 << 20, SPARE_MIB = 256 };

static void append_word(GString *script, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, " \\\n        %s", quoted);
}

static void append_resources(GString *script, const study *s, const slurm_options *options)
{
    if (options->jobs_given)
        g_string_append_printf(script, "#SBATCH --cpus-per-task=%d\n", s->jobs);
    if (options->memory_given)
        g_string_append_printf(script, "#SBATCH --mem=%" G_GINT64_FORMAT "M\n", s->memory / MIB + SPARE_MIB);
}

/* Sets the shell's $jobs and $memory. The latter stays empty where Slurm sets no limit. */
static void append_limits(GString *script, const study *s, const slurm_options *options)
{
    g_string_append_printf(script, "\ncores=${SLURM_CPUS_ON_NODE:-1}\njobs=$((cores < %d ? cores : %d))\n", MOST_JOBS,
                           MOST_JOBS);
    if (options->memory_given)
        g_string_append_printf(script, "memory=%" G_GINT64_FORMAT "\n", s->memory);
    else
        g_string_append(script, "granted=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cores))}\n"
                                "memory=\n"
                                "[ \"$granted\" -eq 0 ] || memory=$((granted * 3 / 4))MiB\n");
}

/* Defines the shell's `simulate RANKS SIZES`. */
static void append_function(GString *script, const store *st, const char *dir)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *out = g_strconcat("--out=", dir, NULL);
    g_auto(GStrv) arguments = manifest_arguments(store_manifest(st), dir);
    g_string_append(script, "status=0\n\nsimulate() {\n    command");
    append_word(script, program);
    append_word(script, "study");
    for (char **word = arguments; *word; word++)
        append_word(script, *word);
    append_word(script, out);
    g_string_append(script, manifest_takes(store_manifest(st), "np") ? " --np=\"$1\"" : "");
    g_string_append(script, manifest_takes(store_manifest(st), "sizes") ? " --sizes=\"$2\"" : "");
    g_string_append_printf(script,
                           " \\\n        --timeout=%.15gs --jobs=\"$jobs\"%s"
                           " ${memory:+\"--memory=$memory\"} \\\n"
                           "        >/dev/null || status=$?\n}\n",
                           store_study(st)->timeout, store_study(st)->verbose ? " --verbose" : "");
}

/* One call for each rank count among the task's points. */
static void append_task(GString *script, const GArray *points, int task, int tasks)
{
    g_string_append_printf(script, "\n%d)", task);
    int ranks = 0;
    for (guint i = task; i < points->len; i += tasks) {
        study_point point = g_array_index(points, study_point, i);
        if (point.ranks == ranks)
            g_string_append_c(script, ',');
        else
            g_string_append_printf(script, "\n    simulate %d ", point.ranks);
        g_string_append_printf(script, "%" G_GINT64_FORMAT, point.bytes);
        ranks = point.ranks;
    }
    g_string_append(script, "\n    ;;");
}

char *batch_script(const store *st, const char *dir, const slurm_options *options, const GArray *points, int tasks)
{
    GString *script = g_string_new("#!/bin/sh\n#SBATCH --job-name=collsim\n#SBATCH --nodes=1\n#SBATCH --ntasks=1\n");
    append_resources(script, store_study(st), options);
    append_limits(script, store_study(st), options);
    append_function(script, st, dir);
    g_string_append(script, "\ncase $SLURM_ARRAY_TASK_ID in");
    for (int task = 0; task < tasks; task++)
        append_task(script, points, task, tasks);
    return g_string_free(g_string_append(script, "\nesac\nexit \"$status\"\n"), false);
}
