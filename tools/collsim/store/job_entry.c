#include "store/job_entry.h"

static json_t *words_to_json(char *const *words)
{
    json_t *list = json_array();
    for (; *words; words++) {
        g_autofree char *valid = g_utf8_make_valid(*words, -1);
        json_array_append_new(list, json_string(valid));
    }
    return list;
}

json_t *job_entry_new(const real_job *job)
{
    if (!job)
        return NULL;
    return json_pack("{ss so so sb}", "mpi", job->mpi, "launcher", words_to_json(job->launcher), "hosts",
                     words_to_json(job->hosts), "measured", job->is_measured);
}

static bool differs(const json_t *a, const json_t *b, const char *key)
{
    return !json_equal(json_object_get(a, key), json_object_get(b, key));
}

char *job_entry_difference(const json_t *stored, const json_t *wanted)
{
    if (!stored || !wanted)
        return g_strdup(stored ? "a launcher, on a real machine" : wanted ? "simulated times" : NULL);
    if (differs(stored, wanted, "mpi"))
        return g_strdup("another --mpi");
    if (differs(stored, wanted, "launcher"))
        return g_strdup("another launcher");
    if (differs(stored, wanted, "hosts"))
        return g_strdup("its ranks on other hosts");
    if (differs(stored, wanted, "measured"))
        return g_strdup(json_is_true(json_object_get(stored, "measured")) ? "no --platform" : "a --platform");
    return NULL;
}

GStrv job_entry_arguments(const json_t *entry)
{
    const char *mpi = json_string_value(json_object_get(entry, "mpi"));
    if (!mpi)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *option = g_strconcat("--mpi=", mpi, NULL);
    g_strv_builder_add_many(words, option, "--", NULL);
    const json_t *launcher = json_object_get(entry, "launcher");
    for (size_t i = 0; json_is_string(json_array_get(launcher, i)); i++)
        g_strv_builder_add(words, json_string_value(json_array_get(launcher, i)));
    return g_strv_builder_end(words);
}
