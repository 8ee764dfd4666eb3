#include "platform_fixture.h"

#include "support/quantity.h"
#include "support/units.h"

#include <math.h>

static void spellings_with_one_reading(void **state)
{
    (void)state;
    static const struct {
        quantity_kind kind;
        const char *typed, *meant;
    } cases[] = {
        {QUANTITY_BANDWIDTH, "125 MB/s", "125MBps"},
        {QUANTITY_BANDWIDTH, "10 Gbit/s", "10Gbps"},
        {QUANTITY_BANDWIDTH, "10Gb/s", "10Gbps"},
        {QUANTITY_BANDWIDTH, "64KBps", "64kBps"},
        {QUANTITY_BANDWIDTH, "1\u00a0GiB/s", "1GiBps"},
        {QUANTITY_BANDWIDTH, "100 megabytes per second", "100MBps"},
        {QUANTITY_BANDWIDTH, "125000000", "125MBps"},
        {QUANTITY_BANDWIDTH, "1,250,000", "1.25MBps"},
        {QUANTITY_BANDWIDTH, "56kbps", "56kbps"},
        {QUANTITY_TIME, "50µs", "50us"},
        {QUANTITY_TIME, "50 μs", "50us"},
        {QUANTITY_TIME, "5E-4", "500us"},
        {QUANTITY_TIME, "5e−4", "500us"},
        {QUANTITY_TIME, "0.000100", "100us"},
        {QUANTITY_TIME, "2 MS", "2ms"},
        {QUANTITY_TIME, "0", "0s"},
        {QUANTITY_TIME, "1m", "1m"},
        {QUANTITY_SPEED, "1gf", "1Gf"},
        {QUANTITY_SPEED, "1000000000", "1Gf"},
        {QUANTITY_SPEED, "2 GFLOP/s", "2Gf"},
        {QUANTITY_SPEED, "1Ef", "1Ef"},
        {QUANTITY_SPEED, "3gigaflops", "3gigaflops"},
        {QUANTITY_SIZE, "4kib", "4KiB"},
        {QUANTITY_SIZE, "75bit", "75bit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        quantity read;
        assert_true(quantity_parse(cases[i].kind, cases[i].typed, &read, NULL));
        g_autofree char *text = quantity_readable_text(&read);
        assert_string_equal(text, cases[i].meant);
    }
}

static void spellings_with_two_readings_or_none(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"125mbps", "125MBps.*125Mbps"},
        {"125MBPS", "125MBps.*125Mbps"},
        {"10G", "10GBps.*10Gbps"},
        {"1,25GBps", "1.25GBps or 125GBps"},
        {"1,250MBps", "1.250MBps or 1250MBps"},
        {"fast", "not a bandwidth"},
        {"inf", "not a bandwidth"},
        {"1e999", "out of range"},
        {"5us", "no unit of bandwidth"},
        {"0x10", "no unit"},
        {"0", "above zero"},
        {"-1GBps", "above zero"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        double rate;
        parse_bandwidth(cases[i][0], &rate, &error);
        assert_refused(error, cases[i][1]);
    }
}

/* Choosing a unit only moves the decimal point: the C library reads both texts as the very same number. */
static void readable_text_is_exact(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    for (int round = 0; round < 20000; round++) {
        quantity_kind kind = (quantity_kind)g_rand_int_range(dice, 0, QUANTITY_SIZE);
        guint32 whole = g_rand_int(dice) >> (round % 32), fraction = g_rand_int(dice) >> (round % 29);
        g_autofree char *typed =
            g_strdup_printf("%u.%0*ue%d", whole, round % 7, fraction, g_rand_int_range(dice, -25, 25));
        quantity read, again;
        assert_true(quantity_parse(kind, typed, &read, NULL));
        g_autofree char *text = quantity_readable_text(&read);
        assert_true(quantity_parse(kind, text, &again, NULL));
        assert_false(again.respelled);

        const char *prefixes = kind == QUANTITY_TIME ? "munp" : "kMGTPEZY", *prefix = strchr(prefixes, *again.unit);
        int power = prefix ? (int)(prefix - prefixes + 1) * (kind == QUANTITY_TIME ? -3 : 3) : 0;
        g_autofree char *in_base_units = power ? g_strdup_printf("%se%d", again.number, power) : g_strdup(again.number);
        assert_true(strtod(in_base_units, NULL) == strtod(typed, NULL));
        assert_true(fabs(again.value - read.value) <= 1e-15 * read.value);
        g_autofree char *second_pass = quantity_readable_text(&again);
        assert_string_equal(second_pass, text);
    }
}

static void sizes_read_back(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(6);
    for (int round = 0; round < 5000; round++) {
        int64_t bytes = (int64_t)g_rand_int_range(dice, 0, 5000) * (round % 2 ? 1000 : 1) << (round % 25), again;
        g_autofree char *text = format_size(bytes);
        assert_true(parse_size(text, &again, NULL));
        assert_int_equal(again, bytes);
    }
}

static void lists(void **state)
{
    (void)state;
    g_autoptr(GArray) sizes = parse_size_list("1MB, 8..40,16,0,1.5KiB", NULL);
    const int64_t expected[] = {1000000, 8, 16, 32, 40, 0, 1536};
    assert_int_equal(sizes->len, G_N_ELEMENTS(expected));
    assert_memory_equal(sizes->data, expected, sizeof expected);

    static const char *const bad[][2] = {
        {"4K", "4kB or 4KiB"},          {"64..8", "8..64"}, {"8,,16", "empty"},      {"", "empty"},
        {"1,000", "one number or two"}, {"0.5", "whole"},   {"4Mb", "bits or bytes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse_size_list(bad[i][0], &error));
        assert_refused(error, bad[i][1]);
    }
    assert_null(parse_count_list("0..4", NULL));
    assert_null(parse_count_list("1048577", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_with_one_reading), cmocka_unit_test(spellings_with_two_readings_or_none),
        cmocka_unit_test(readable_text_is_exact), cmocka_unit_test(sizes_read_back), cmocka_unit_test(lists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
