/* Files and lists of sizes, as people save and type them: the right value, or a message with the line and the cause. */
#include "../testing.h"
#include "support/memfile.h"
#include "support/units.h"
#include "workload/h5bench.h"
#include "workload/sizes_file.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const char *text;
    const char *outcome; /* the whole value, or after '!' a part of the message */
} example;

typedef char *reader(const char *path, GError **error);

static void check(reader *read, const char *text, const char *expected)
{
    char *path = memfile_new(text, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *value = read(path, &error);
    memfile_free(path);
    if (*expected == '!' ? !error || !strstr(error->message, expected + 1) : g_strcmp0(value, expected) != 0)
        fail_msg("'%s' gave '%s', not '%s'", text, error ? error->message : value, expected);
}

static char *sizes_for(const char *path, int stored_ranks, GError **error)
{
    g_autoptr(GArray) sizes = sizes_file_read(path, stored_ranks, error);
    if (!sizes)
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sizes->len; i++)
        g_string_append_printf(text, "%s%" PRId64, i ? " " : "", g_array_index(sizes, listed_size, i).bytes);
    return g_string_free(text, false);
}

static char *sizes(const char *path, GError **error) { return sizes_for(path, 0, error); }
static char *four_stored_sizes(const char *path, GError **error) { return sizes_for(path, 4, error); }

static void sizes_files(void **state)
{
    (void)state;
    static const example examples[] = {
        {"128,256,512,512\n", "128 256 512 512"},
        {"128 256 512", "128 256 512"},
        {"8, 4 KiB;1MB\t1e3", "8 4096 1000000 1000"},
        {"8 16 32\n64 128 2560\n5", "8 16 32 64 128 2560 5"},
        {"[100, 200,\n 300]\n", "100 200 300"},
        {"1 024\n2 500\n", "1024 2500"},
        {"1,024\n512\n1,048,576", "1024 512 1048576"},
        {"1,024 2,048", "1024 2048"},
        {"\"1,500\"\n\"2,500\"", "1500 2500"},
        {"1\u202f500\n2\u00a0500", "1500 2500"},
        {"0064 0128", "64 128"},
        {"0\t100\n1\t200\n2\t300\n", "100 200 300"},
        {"0,12200\n1,1814\n2,512\n", "12200 1814 512"},
        {"0 100\n1 200\n", "100 200"},
        {"Rank;Size (bytes)\n3;30\n1;10\n2;20\n;\n", "10 20 30"},
        {"0\n1\n2\n", "0 1 2"},
        {"100 # a\r200 # b\r300\r", "100 200 300"},
        {"\uFEFFbytes\r\n8,\r\n\r\n16,\r\n", "8 16"},
        {"512\n1 500\n", "!:2: in '1 500', a comma or space may part sizes or group thousands"},
        {"1,100\n2,200\n", "!:1: in '1,100'"},
        {"8\n1.000\n", "!:2: '1.000' may have a decimal point or mean 1000"},
        {"8\r1,5 KiB\r", "!:2: '1,5' may be one size or two"},
        {"4096,00\n8192,00", "!:1: '4096,00' may be one size or two"},
        {"4096,0\n8192,0", "!:1: column 2 may not be sizes"},
        {"0 7 4096\n1 7 8192", "!:1: column 1 may not be sizes"},
        {"0;1;2\n10;20;30", "!:1: this line may be ranks or sizes"},
        {"0;10\n1;20\n3;30", "!:3: the first column looks like ranks, but 3 leaves a gap"},
        {"0;10\n1;20\n1;30", "!:3: the first column looks like ranks, but 1 comes twice"},
        {"0;10\n1;\n2;30", "!:2: the first column looks like ranks, but this line"},
        {"rank,bytes\n10\n20", "!:2: the heading calls for a rank and a size"},
        {"8,,16", "!:1: a size is missing"},
        {"KiB\n8\n", "!:1: 'KiB' is neither sizes nor a known heading"},
        {"8 # not #REF!\n#DIV/0!\n16", "!:2: #DIV/0! is a spreadsheet's error"},
        {"8\n-8\n", "!:2: size '-8' is not between"},
        {"# nothing\n", "!has no sizes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        check(sizes, examples[i].text, examples[i].outcome);
}

static void utf16_is_not_cut_short(void **state)
{
    (void)state;
    static const char twelve[] = {'1', 0, '2', 0};
    char *path = memfile_new("", NULL);
    FILE *file = fopen(path, "w");
    fwrite(twelve, 1, sizeof twelve, file);
    fclose(file);
    g_autoptr(GError) error = NULL;
    assert_null(sizes(path, &error));
    assert_non_null(strstr(error->message, "UTF-16"));
    memfile_free(path);
}

/* However sizes are laid out, they are read as they were meant or not at all. */
static void no_layout_is_misread(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " # note\r"};
    static const char *const separators[] = {",", ", ", " ", "\t", ";"}, *const thousands[] = {"", "", ",", " "};
    enum { TRIALS = 3000 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const char *end = line_ends[g_rand_int_range(dice, 0, G_N_ELEMENTS(line_ends))];
        const char *separator = separators[g_rand_int_range(dice, 0, G_N_ELEMENTS(separators))];
        const char *mark = thousands[g_rand_int_range(dice, 0, G_N_ELEMENTS(thousands))];
        enum { COLUMN, ROW, NUMBERED, LAYOUTS } layout = g_rand_int_range(dice, 0, LAYOUTS);
        if (layout != COLUMN && g_str_equal(mark, separator))
            mark = "";
        g_autoptr(GString) text = g_string_new(NULL), meant = g_string_new(NULL);
        for (int rank = 0, ranks = g_rand_int_range(dice, 2, 9); rank < ranks; rank++) {
            int size = g_rand_int_range(dice, 100, g_rand_boolean(dice) ? 1000 : 1000000);
            g_string_append_printf(meant, "%s%d", rank ? " " : "", size);
            if (layout == NUMBERED)
                g_string_append_printf(text, "%d%s", rank, separator);
            if (size >= 1000)
                g_string_append_printf(text, "%d%s", size / 1000, mark);
            g_string_append_printf(text, "%03d%s", size % 1000, layout == ROW ? separator : end);
        }
        char *path = memfile_new(text->str, NULL);
        g_autofree char *read = sizes(path, NULL);
        memfile_free(path);
        if (read ? !g_str_equal(read, meant->str) : !*mark)
            fail_msg("'%s' gave '%s'", text->str, read ? read : "an error");
        refused += !read;
    }
    assert_in_range(refused, 1, TRIALS / 3);
}

static void stored_sizes_keep_their_meaning(void **state)
{
    (void)state;
    check(four_stored_sizes, "100 200\n300 400\n", "100 200 300 400");
    check(four_stored_sizes, "0\t100\n1\t200\n", "0 100 1 200");
    check(four_stored_sizes, "1,2,3,4", "1 2 3 4");
}

static char *describe_h5bench(const char *path, bool stored, GError **error)
{
    workload load = {0};
    int64_t mean;
    if (!h5bench_read(path, stored, &load, &mean, error))
        return NULL;
    return g_strdup_printf("%" PRId64 "+-%g x%d %gs", mean, load.spread, load.timesteps, load.pause);
}

static char *h5bench(const char *path, GError **error) { return describe_h5bench(path, false, error); }
static char *stored_h5bench(const char *path, GError **error) { return describe_h5bench(path, true, error); }

#define PAUSE "DIM_1=1\nEMULATED_COMPUTE_TIME_PER_TIMESTEP="
#define BENCHMARK(name, keys) "{\"benchmark\": \"" name "\", \"configuration\": {" keys "}}"

static void h5bench_files(void **state)
{
    (void)state;
    static const example examples[] = {
        {"NUM_DIMS=1\nDIM_1=64\nDIM_2=8\nDIM_3=2\n", "2048+-0 x1 0s"},
        {"NUM_DIMS=2\nDIM_1=64\nDIM_2=8\nDIM_3=2\n", "16384+-0 x1 0s"},
        {"NUM_DIMS=3 # all\rDIM_1=64\rDIM_2=8\rDIM_3=2\r", "32768+-0 x1 0s"},
        {"DIM_1=64\nDIM_2=8\nNUM_DIMS=2\n", "2048+-0 x1 0s"},
        {"DIM_1=64\nDIM_2=0\n", "2048+-0 x1 0s"},
        {"DIM_1=2 Ks\nTIMESTEPS=3\nSTDEV_DIM_1=10", "65536+-320 x3 0s"},
        {"FILE_PATTERN=STRIDED\nDIM_1=64\nSTRIDE_SIZE=2\nBLOCK_SIZE=2\nBLOCK_CNT=16", "1024+-0 x1 0s"},
        {PAUSE "500 ms", "32+-0 x1 0.5s"},
        {PAUSE "2s", "32+-0 x1 2s"},
        {PAUSE "2 min", "32+-0 x1 120s"},
        {BENCHMARK("write", "\"DIM_1\": 4, \"STDEV_DIM_1\": 2"), "128+-64 x1 0s"},
        {BENCHMARK("write_var_normal_dist", "\"DIM_1\": \"4 # few\""), "128+-32 x1 0s"},
        {"{\"benchmarks\": [" BENCHMARK("read", "\"DIM_1\": 1") "," BENCHMARK("write", "\"DIM_1\": 2") "]}",
         "64+-0 x1 0s"},
        {"DIM_1=16K", "!:1: DIM_1=16K: h5bench takes this for 16;"},
        {"DIM_1=1\nTIMESTEPS=1 K", "!:2: TIMESTEPS=1 K: h5bench takes this for 1;"},
        {"DIM_1=1\nSTDEV_DIM_1=2 K", "!h5bench takes this for 2;"},
        {PAUSE "500ms", "!h5bench takes this for 500 s;"},
        {PAUSE "0.5 s", "!h5bench takes this for 0 s;"},
        {PAUSE "5 msec", "!h5bench takes this for 300 s;"},
        {"DIM_1=1 024", "!give a whole number"},
        {"DIM_1=0", "!give at least 1"},
        {"NUM_DIMS=4\nDIM_1=1", "!give at most 3"},
        {"DIM_1=1 T", "!limit of 4 TiB"},
        {"NUM_PARTICLES=8", "!give DIM_1"},
        {"FILE_PATTERN=STRIDED\nDIM_1=64", "!needs BLOCK_SIZE and BLOCK_CNT"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        check(h5bench, examples[i].text, examples[i].outcome);
    check(stored_h5bench, "DIM_1=16K\nEMULATED_COMPUTE_TIME_PER_TIMESTEP=500ms", "524288+-0 x1 0.5s");
}

static void typed_lists(void **state)
{
    (void)state;
    static const char *const ambiguous[] = {"128 256", "8,128 256 512", "1,024", "1.000", "1.000..4096"};
    for (size_t i = 0; i < G_N_ELEMENTS(ambiguous); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse_size_list(ambiguous[i], &error));
        assert_non_null(strstr(error->message, " may "));
    }
    g_autoptr(GArray) list = parse_size_list("1 024, 1.500 kB", NULL);
    assert_int_equal(list->len, 2);
    assert_memory_equal(list->data, ((int64_t[]){1024, 1500}), 2 * sizeof(int64_t));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_files),          cmocka_unit_test(utf16_is_not_cut_short),
        cmocka_unit_test(no_layout_is_misread), cmocka_unit_test(stored_sizes_keep_their_meaning),
        cmocka_unit_test(h5bench_files),        cmocka_unit_test(typed_lists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
