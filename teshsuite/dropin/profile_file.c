/* A profile comes back as it was written, and a damaged one gets a reason. */
#include "rules/profile_file.h"
#include "collectives/catalog.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static char path[] = "/tmp/coll-profile-XXXXXX";

static void write_example(void)
{
    profile_row rows[] = {{catalog_find("bcast"), 2, 1, 8, 10, 9, 0.25}, {catalog_find("scan"), 4, 2, 4096, 3, 0, 0.5}};
    reason why;
    assert_true(profile_write(path, &(program_profile){4, 2, 1.5, {rows, 2}, (double[]){0, 0.125, 0, 0}}, &why));
}

static void comes_back_costliest_first(void **state)
{
    (void)state;
    program_profile profile;
    reason why;
    write_example();
    assert_true(profile_read(path, &profile, &why));
    assert_true(profile.ranks == 4 && profile.seconds == 1.5 && profile.rows.count == 2 &&
                profile.arrivals[1] == 0.125);
    assert_ptr_equal(profile.rows.at[0].collective, catalog_find("scan"));
    assert_true(profile.rows.at[0].bytes == 4096 && profile.rows.at[1].served == 9);
    profile_clear(&profile);
}

static void damage_is_named(void **state)
{
    (void)state;
    const struct {
        const char *key, *words;
        int value;
    } damages[] = {{"version", "version 2 is unknown", 2},
                   {"ranks", "no part of this job", 2},
                   {"ranks", "a number for each rank", 5},
                   {"calls", "a list of calls", 0}};
    for (int i = 0; i < COUNT_OF(damages); i++) {
        write_example();
        json_t *document = json_load_file(path, 0, NULL);
        json_object_set_new(document, damages[i].key, json_integer(damages[i].value));
        json_dump_file(document, path, 0);
        json_decref(document);
        program_profile profile;
        reason why;
        assert_false(profile_read(path, &profile, &why));
        assert_non_null(strstr(why.text, damages[i].words));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(comes_back_costliest_first), cmocka_unit_test(damage_is_named)};
    close(mkstemp(path));
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
