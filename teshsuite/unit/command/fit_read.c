#include "platform_fixture.h"

#include "fit/read/read.h"

#define LATENCY "# OSU MPI Latency Test v5.6\n# Size          Latency (us)\n0  1.10\n1024  2.50\n"
#define LATENCY_READ "osu_latency 1x1 0=1.1 1024=2.5;"
#define IMB_TITLE "#------\n# Benchmarking PingPong \n# #processes = 2 \n#------\n"
#define IMB_TABLE "  #bytes #repetitions  t[usec]  Mbytes/sec\n  0  1000  1.10  0.00\n  1024  1000  2.50  409.60\n"
#define IMB_READ "IMB PingPong 1x1 0=1.1 1024=2.5;"
#define MANY_PAIRS "# OSU MPI Multiple Bandwidth / Message Rate Test v5.6\n"
#define HEADER "collective,ranks,bytes,algorithm,time_s\n"
#define ROW_READ "allreduce 32 1048576 ring 0.000125;"

static measurements *read_text(const char *text, GError **error)
{
    g_autoptr(measurements) all = measurements_new();
    char *path = memfile_new(text, NULL);
    bool is_read = measurements_read(all, path, error);
    memfile_free(path);
    return is_read ? g_steal_pointer(&all) : NULL;
}

/* Times are in microseconds and rates in MB/s, as the benchmarks print them. */
static char *describe(const measurements *all)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < all->pair_runs->len; i++) {
        const pair_run *run = &g_array_index(all->pair_runs, pair_run, i);
        g_string_append_printf(text, "%s %dx%d", run->benchmark, run->pairs, run->window);
        for (guint j = 0; j < run->samples->len; j++) {
            pair_sample s = g_array_index(run->samples, pair_sample, j);
            double value = run->pattern == PAIRS_STREAM ? s.bytes_per_second / 1e6 : s.seconds * 1e6;
            g_string_append_printf(text, " %ld=%g", (long)s.bytes, value);
        }
        g_string_append_c(text, ';');
    }
    for (guint i = 0; i < all->collective_times->len; i++) {
        collective_time row = g_array_index(all->collective_times, collective_time, i);
        g_string_append_printf(text, "%s %d %ld %s %g;", row.collective, row.ranks, (long)row.bytes, row.algorithm,
                               row.seconds);
    }
    return g_string_free(text, false);
}

typedef struct {
    const char *text, *expected;
} example;

static void assert_all_read(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(measurements) all = read_text(examples[i].text, &error);
        g_autofree char *read = all ? describe(all) : g_strdup(error->message);
        if (!g_str_equal(read, examples[i].expected))
            fail_msg("%s\nis read as '%s', not '%s'", examples[i].text, read, examples[i].expected);
    }
}

static void benchmarks_as_saved(void **state)
{
    (void)state;
    static const example examples[] = {
        {LATENCY, LATENCY_READ},
        {"\xEF\xBB\xBF# OSU MPI Latency Test (Version 2.2)\r\n# Size\t\tLatency (us)\r\n0\t1,10\r\n\r\n1024\t2,50",
         LATENCY_READ},
        {"Job 7 caf\xE9\n12 34\n" LATENCY "\n======\n2048 7\n4096 1.5 cores used\n", LATENCY_READ},
        {"# OSU MPI Latency Test v7.4\n# Datatype: MPI_CHAR.\n# Size Avg Latency(us) Min Latency(us) Max Latency(us) "
         "Iterations Validation\n0 1.10 1.00 9.00 100 Pass\n[1700.1] UCX WARN 3 things\n1024 2.50 2.00 9.00 100 Pass\n"
         "# Datatype: MPI_INT.\n# Size Avg Latency(us)\n4 1.25\n",
         LATENCY_READ "osu_latency 1x1 4=1.25;"},
        {"0: # OSU MPI Latency Test\n0: # Size Latency (us)\n0: 0 1.10\n[1,0]<stdout>:1024 2.50\n", LATENCY_READ},
        {"#\u00A0OSU\u00A0MPI Latency Test\n# Size Latency (us)\n0\u00A01.10\n1024 2.50\n", LATENCY_READ},
        {LATENCY "2048 3", LATENCY_READ},
        {LATENCY "# OSU MPI Allreduce Latency Test\n# Size Avg Latency(us)\n4096 9.00\n" LATENCY,
         LATENCY_READ LATENCY_READ},
        {"# OSU MPI Bi-Directional Bandwidth Test\n# Size Bandwidth (MB/s)\n1 9.00\n"
         "# OSU MPI Bandwidth Test v3.1\n# Size Bandwidth (MB/s)\n1 0.00\n2 6.50\n",
         "osu_bw 1x64 2=6.5;"},
        {MANY_PAIRS "# [ pairs: 8 ] [ window size: 16 ]\n# Size MB/s Messages/s\n1 8.70 8700000.00\n",
         "osu_mbw_mr 8x16 1=8.7;"},
        {MANY_PAIRS "# [ pairs: 2 ] [ window size: varied ]\n# Uni-directional Bandwidth (MB/sec)\n# 1 2 4\n"
                    "1 1.00 2.00 3.00\n# Message Rate Profile\n# 1 2 4\n1 1000000.00 2000000.00 3000000.00\n",
         "osu_mbw_mr 2x4 1=3;"},
        {"# PingPong\n" IMB_TITLE IMB_TABLE " 2048 time-out.; Time limit exceeded\n# Benchmarking PingPing\n" IMB_TABLE,
         IMB_READ},
        {"# Benchmarking Multi-PingPong\n# ( 4 groups of 2 processes each running simultaneous )\n# Group 0: 0 1\n"
         "#bytes #repetitions t_min[usec] t_max[usec] t_avg[usec] Mbytes/sec\n8 1000 1.00 3.00 2.00 2.67\n",
         "IMB PingPong 4x1 8=2;"},
        {IMB_TITLE IMB_TABLE LATENCY, IMB_READ LATENCY_READ},
    };
    assert_all_read(examples, G_N_ELEMENTS(examples));
}

static void tables_as_spreadsheets_save_them(void **state)
{
    (void)state;
    static const example examples[] = {
        {HEADER "allreduce,32,1048576,ring,0.000125\n", ROW_READ},
        {"\xEF\xBB\xBFsep=;\r\nMy \"runs;;\r\n\r\nCollective;Ranks;Bytes;Algorithm;Time (s);\r\n"
         "AllReduce;32,0;1.048.576;Ring;1,25E-04;\r\n;;;;;\r\n",
         ROW_READ},
        {"time_s\talgorithm\tnote\tbytes\tranks\tcollective\n0,000125\tring\t\t1 MiB\t32\tallreduce", ROW_READ},
        {"\"\",\"collective\",\"ranks\",\"bytes\",\"algorithm\",\"time_s\",\"note\"\n"
         "\"1\", \"allreduce\" ,\"32\",\"1,048,576\",\"ring\",\"0,000125\",\"a \"\"b\"\",\nc\"\n",
         ROW_READ},
        {"# " HEADER "# a comment\nallreduce,32,1048576,ring,1.25e-4\n" HEADER "gather,2,8,linear,\ngather,2,8,x,NA\n"
         "barrier,1024,0,tree,2\n",
         ROW_READ "barrier 1024 0 tree 2;"},
    };
    assert_all_read(examples, G_N_ELEMENTS(examples));
}

static void refusals_name_the_cause(void **state)
{
    (void)state;
    static const example examples[] = {
        {"", "neither a CSV"},
        {"# Size Latency (us)\n1 1.00\n", "with its title"},
        {"# OSU MPI Allreduce Latency Test\n# Size Avg Latency(us)\n4 9.00\n", "only: OSU MPI Allreduce"},
        {"# OSU MPI-CUDA Latency Test\n# Send Buffer on DEVICE (D)\n# Size Latency (us)\n1 9.00\n", "on a GPU"},
        {LATENCY "512 2.00\n", ":5: size 512 is out of order"},
        {LATENCY "# Size Bandwidth (MB/s)\n1 9.00\n", ":5: .*title of this table missing"},
        {"collective,ranks,bytes,algorithm,time_us\n", ":1: there is no column time_s"},
        {"bytes," HEADER, "two columns bytes"},
        {HEADER, "no row with a time"},
        {HEADER "gather,2,8,linear,0,5\n", ":2: the row has 6 fields"},
        {HEADER "gather,2,1.05E+06,linear,1\n", ":2: bytes: .*lost digits"},
        {HEADER "gather,32.000,8,linear,1\n", "ranks: .*two readings"},
        {HEADER "gather,0,8,linear,1\n", "ranks: .*from 1"},
        {HEADER "gather,2,8,linear,0.00\n", "time_s: .*rounded"},
        {HEADER "gather,2,8,linear,12us\n", "time_s: .*without a unit"},
        {HEADER "\n,2,8,linear,1\n", ":3: collective: it is empty"},
        {HEADER "gather,2,8,\"linear,1\n", ":2: .*never closed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_text(examples[i].text, &error));
        assert_refused(error, examples[i].expected);
    }
}

static void what_is_skipped_gets_a_note(void **state)
{
    (void)state;
    g_autoptr(measurements) text = read_text(LATENCY "# Benchmarking Bcast\n", NULL);
    g_autoptr(measurements) table = read_text(HEADER "gather,2,8,a,1\ngather,2,8,b,\n", NULL);
    assert_matches(text->notes->pdata[0], "skipped: Benchmarking Bcast");
    assert_matches(table->notes->pdata[0], ":3: skipped: rows without a time: 1");
}

static void the_place_is_told_only_where_it_is_certain(void **state)
{
    (void)state;
    static const example examples[] = {
        {LATENCY, "?"},
        {"== Intra-node ==\n" LATENCY "== internode ==\n" LATENCY LATENCY, "ib?"},
        {"intra-node and inter-node\n" LATENCY, "?"},
        {"inter-node\n# OSU MPI Barrier Latency Test\n" LATENCY, "?"},
        {"SLURM_NNODES=1\n" LATENCY LATENCY "SLURM_NNODES=2\n+ mpirun -np 2 osu_latency\n" LATENCY, "ii?"},
        {"+ srun -N 2 -n 2 x\nsrun: job 7 queued\n" LATENCY "srun -N1 -n2 x\n" LATENCY "srun -N2 -n64 x\n" LATENCY,
         "bi?"},
        {"$ mpirun -H a,b x\n" LATENCY "mpirun -host a,a x\n" LATENCY "mpirun -H a:2,b:2 x\n" LATENCY, "bi?"},
        {"mpiexec -ppn 1 x\n" LATENCY "mpiexec -ppn 16 x\n" LATENCY "mpirun -np 2 --map-by node x\n" LATENCY, "b?b"},
        {"inter-node\n[0] MPI startup(): 0 71 a {0}\n[0] MPI startup(): 1 72 a {1}\n" IMB_TITLE IMB_TABLE, "i"},
        {"[a:71] MCW rank 0 bound to x\n[a:71] MCW rank 1 bound to x\n[b:9] MCW rank 2 bound to x\n" MANY_PAIRS
         "# [ pairs: 2 ] [ window size: 64 ]\n# Size MB/s\n1 8.70\n",
         "b"},
    };
    static const char letters[] = {[PLACE_UNKNOWN] = '?', [PLACE_INSIDE_A_HOST] = 'i', [PLACE_BETWEEN_HOSTS] = 'b'};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autoptr(measurements) all = read_text(examples[i].text, NULL);
        g_autoptr(GString) places = g_string_new(NULL);
        for (guint run = 0; run < all->pair_runs->len; run++)
            g_string_append_c(places, letters[g_array_index(all->pair_runs, pair_run, run).place]);
        if (!g_str_equal(places->str, examples[i].expected))
            fail_msg("%s\ngives %s, not %s", examples[i].text, places->str, examples[i].expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(benchmarks_as_saved), cmocka_unit_test(tables_as_spreadsheets_save_them),
        cmocka_unit_test(refusals_name_the_cause), cmocka_unit_test(what_is_skipped_gets_a_note),
        cmocka_unit_test(the_place_is_told_only_where_it_is_certain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
