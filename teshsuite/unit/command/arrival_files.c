/* Arrivals as people and programs save them: the right offsets, or a message with the line and the cause. */
#include "../testing.h"
#include "support/memfile.h"
#include "workload/arrival_file.h"

typedef struct {
    const char *text;
    const char *outcome; /* microseconds, with '|' between calls; or after '!' a part of the message */
} example;

static void check(example each)
{
    char *path = memfile_new(each.text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) offsets = g_string_new(NULL);
    arrival_table table = {0};
    bool is_read = arrival_file_read(path, &table, &error);
    for (int i = 0; is_read && i < table.calls * table.ranks; i++)
        g_string_append_printf(offsets, "%s%.5g", i == 0 ? "" : i % table.ranks ? " " : "|", table.offsets[i] * 1e6);
    g_free(table.offsets);
    memfile_free(path);
    if (*each.outcome == '!' ? is_read || !strstr(error->message, each.outcome + 1)
                             : !g_str_equal(offsets->str, each.outcome))
        fail_msg("'%s' gave '%s', not '%s'", each.text, is_read ? offsets->str : error->message, each.outcome);
}

static void one_call_in_many_forms(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "0\n12.5us\n3 µs\n",
        "0.0\n1.25e-5\n0.000003",
        "0 12.5us 3 us\n",
        "0, 12.5 us, 0.003ms\n",
        "[0.0, 1.25e-05,\n 3e-06]\n",
        "[0.00e+00 1.25e-05\n 3.00e-06]\n",
        "0,000000\n0,0000125\n0,000003\n",
        "arrival_us\n0\n12,5\n3\n",
        "rank;delay\n-;[us]\n0;1.000,0\n1;1.012,5\n2;1003\n",
        "us\n100\n112.5\n103\n",
        "# rank delay (us)\n0 0\n1 12.5\n2 3\n",
        "# from run 7\n2 3us # the second host\n0 0\n\n1 12.5us\n",
        "1\t0\n2\t0.0000125\n3\t0.000003\n",
        "\xef\xbb\xbfRank;Delay [ms]\r\n0;0\r\n1;0,0125\r\n2;0,003\r\n;\r\n",
        "Run 7, 2026-03-01\n\nrank,host,arrival_us\n0,n0,0\n1,n0,12.5\n2,n1,3\n",
        "\"arrival (microseconds)\",\"rank\"\n\"12,5\",\"1\"\n\"0\",\"0\"\n\"3\",\"2\"\n",
        ",offset_ns\n0,0\n1,12500\n2,3000\n",
        "rank,time_ns\n0,1767225600000000000\n1,1767225600000012500\n2,1767225600000003000\n",
        "rank0,rank1,rank2\n0,12.5us,3us\n",
        "step 4 begins\nrank 1 arrived at 5.0000125 s\nrank 0 arrived at 5.0 s\n[rank 2] t=5.000003\ndone in 3 s\n",
        "1: 12.5 us\n0: 0 us\n2: 3 us\n",
        ("{\"format\": \"coll-profile\", \"version\": 1, \"ranks\": 3, \"hosts\": 1, \"seconds\": 1, \"calls\": [], "
         "\"arrivals\": [0, 1.25e-5, 3e-6]}")};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        check((example){forms[i], "0 12.5 3"});
}

static void several_calls(void **state)
{
    (void)state;
    static const char *const forms[] = {"0 1us 2us\n5us 0 0\n", "[[0, 1e-6, 2e-6], [5e-6, 0, 0]]",
                                        "[[0 1e-6 2e-6]\n [5e-6 0 0]]\n",
                                        "iteration,rank,time_us\n7,0,10\n8,0,25\n7,1,11\n8,1,20\n7,2,12\n8,2,20\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        check((example){forms[i], "0 1 2|5 0 0"});
}

static void doubts_are_named(void **state)
{
    (void)state;
    static const example examples[] = {
        {"# nothing\n", "!has no times"},
        {"0\n5\n3\n", "!:2: whole numbers need a unit"},
        {"0\n12.5\n", "!:2: this rank is 12.5 s late"},
        {"0,5\n0,25\n", "!:2: rank 0 comes twice"},
        {"0 0\n2 1us\n", "!rank 1 has no time"},
        {"rank,delay_us\n0,0\n1,\n", "!:3: a time is missing"},
        {"rank,delay_us\n0,0\n1,#N/A\n", "!:3: '#N/A' is not a time"},
        {"rank,delay_us\n0,0\n1,2,5\n", "!:3: there are more cells"},
        {"rank;delay_us\n0;0\n1;1,250\n", "!:3: '1,250' may have a decimal comma"},
        {"rank;delay_us\n0;0,5\n1;1.250\n", "!:3: some times have a decimal comma"},
        {"rank,wait_us\n0,0\n1,2\n", "!:1: no column is named like"},
        {"rank,delay_cycles\n0,0\n1,2\n", "!:1: no column is named like"},
        {"rank,start_s,time_s\n0,0,1\n", "!either 'start_s' or 'time_s'"},
        {"host,delay_us\nn0,0\nn1,2\n", "!no column is named 'rank'"},
        {"0 1us 2us\n5us 0\n", "!:2: this call has 2 ranks"},
        {"0\nnan\n", "!:2: 'nan' is not a time"},
        {"0\n1us\nlate\n", "!:3: 'late' is not a time"},
        {"{\"format\": \"coll-profile\", \"version\": 1, \"ranks\": 3, \"hosts\": 1, \"seconds\": 1, \"calls\": []}",
         "!has no arrivals"}};
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        check(examples[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_call_in_many_forms), cmocka_unit_test(several_calls),
                                       cmocka_unit_test(doubts_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
