#include "store/manifest.h"

#include "store/fields.h"
#include "store/inputs.h"
#include "store/job_entry.h"
#include "store/made_by.h"
#include "support/json_fields.h"
#include "support/problem.h"

/* Format 1 has no "model" among its options: its times are stock SMPI's. Only a study with a "job" has format 3, so
 * that no earlier collsim takes its times for simulated ones. */
enum { SIMULATED_FORMAT = 2, FORMAT = 3 };

/* Defaults are spelled out, so that giving one makes no other study, and a later release may change it. */
static json_t *deciding_options(const study_options *options, const study *s)
{
    const variant *v = &s->variant;
    json_t *deciding = study_options_to_json(options);
    g_auto(GStrv) files = study_options_files(options);
    for (char **name = files; *name; name++)
        json_object_del(deciding, *name);
    const char *const points[] = {"np", "sizes"};
    for (int i = 0; i < COUNT_OF(points); i++)
        if (json_object_del(deciding, points[i]) != 0)
            json_object_set_new(deciding, points[i], json_false());
    g_autofree char *algorithms = s->algorithms ? g_strjoinv(",", s->algorithms) : NULL;
    bool reduces = v->collective->has_operator;
    json_object_update_new(deciding, json_pack("{ss ss* ss* ss ss* ss}", "collective", v->collective->name, "op",
                                               reduces ? v->op->name : NULL, "type",
                                               reduces || options->type ? v->type->name : NULL, "map-by",
                                               s->placement.map_by ? s->placement.map_by : "slot", "algorithms",
                                               algorithms, "model", model_name(s->costs->model)));
    if (s->arrival.law != TOGETHER)
        json_object_set_new(deciding, "draws", json_integer(s->arrival.draws));
    return deciding;
}

/* What two studies must share to share rows: neither the names of their files, nor a platform's comments. */
static char *identify(const json_t *manifest)
{
    json_auto_t *essence =
        json_pack("[OO]", json_object_get(manifest, "made_by"), json_object_get(manifest, "options"));
    const json_t *inputs = json_object_get(manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        json_array_append_new(essence, json_string(input_meaning(json_array_get(inputs, i))));
    if (json_object_get(manifest, "job"))
        json_array_append(essence, json_object_get(manifest, "job"));
    g_autofree char *text = json_dumps(essence, JSON_SORT_KEYS);
    g_autofree char *digest = digest_of_text(text);
    return g_strndup(digest, SHORT_DIGEST);
}

json_t *manifest_new(const study_options *options, const study *s, GPtrArray *contents, GError **error)
{
    json_auto_t *inputs = inputs_new(options, s, contents, error);
    if (!inputs)
        return NULL;
    json_t *manifest = json_pack("{si ss so so sO so*}", "collsim_study", options->job ? FORMAT : SIMULATED_FORMAT,
                                 "id", "", "made_by", made_by_present(), "options", deciding_options(options, s),
                                 "inputs", inputs, "job", job_entry_new(options->job));
    g_autofree char *id = identify(manifest);
    json_object_set_new(manifest, "id", json_string(id));
    return manifest;
}

static bool is_well_formed(const json_t *manifest)
{
    return inputs_are_well_formed(json_object_get(manifest, "inputs")) &&
           json_is_object(json_object_get(manifest, "options")) && json_is_object(json_object_get(manifest, "made_by"));
}

static bool check_manifest(const json_t *manifest, const char *path, GError **error)
{
    double format = number_at(manifest, "collsim_study");
    if (format < 1)
        return bad_input(error, "%s is not collsim's; give another directory", path);
    if (format > FORMAT)
        return bad_input(error, "%s has format %g, and this collsim reads up to %d; use a later one", path, format,
                         FORMAT);
    g_autofree char *id = is_well_formed(manifest) ? identify(manifest) : NULL;
    return (id && has_text(manifest, "id", id)) ||
           bad_input(error, "%s was edited, so it no longer describes the results; restore it", path);
}

json_t *manifest_read(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, MANIFEST_NAME, NULL);
    json_error_t problem;
    json_t *manifest = json_load_file(path, 0, &problem);
    if (manifest && check_manifest(manifest, path, error))
        return manifest;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        bad_input(error, "%s holds no study; `collsim study --out DIR` makes one", dir);
    else if (!manifest)
        bad_input(error, "%s:%d: %s; restore the file, or give another directory", path, MAX(1, problem.line),
                  problem.text);
    json_decref(manifest);
    return NULL;
}

/* The first key under which two objects differ, or NULL. */
static const char *differing_key(json_t *a, json_t *b)
{
    const char *key;
    json_t *value, *const both[] = {a, b};
    for (int i = 0; i < 2; i++)
        json_object_foreach (both[i], key, value)
            if (!json_equal(value, json_object_get(both[1 - i], key)))
                return key;
    return NULL;
}

/* For each option that names files, their digests. */
static json_t *digests_by_option(const json_t *manifest)
{
    json_t *digests = json_object(), *input;
    size_t i;
    json_array_foreach (json_object_get(manifest, "inputs"), i, input) {
        const char *option = *text_at(input, "option") ? text_at(input, "option") : "platform";
        json_object_set_new(digests, option, json_sprintf("%s%s", text_at(digests, option), input_meaning(input)));
    }
    return digests;
}

char *manifest_difference(const json_t *stored, const json_t *wanted)
{
    if (has_text(stored, "id", text_at(wanted, "id")))
        return NULL;
    char *other_job = job_entry_difference(json_object_get(stored, "job"), json_object_get(wanted, "job"));
    if (other_job)
        return other_job;
    json_auto_t *old_files = digests_by_option(stored), *new_files = digests_by_option(wanted);
    const char *file = differing_key(old_files, new_files);
    const char *option = differing_key(json_object_get(stored, "options"), json_object_get(wanted, "options"));
    if (file)
        return g_strdup_printf(json_object_get(old_files, file) ? "another --%s file" : "no --%s", file);
    char *other_build = made_by_difference(json_object_get(stored, "made_by"));
    if (other_build || !option)
        return other_build ? other_build : g_strdup("its files in another order");
    const json_t *value = json_object_get(json_object_get(stored, "options"), option);
    if (!value || json_is_boolean(value))
        return g_strconcat(json_is_true(value) ? "--" : "no --", option, NULL);
    g_autofree char *text =
        json_is_string(value) ? g_strdup(json_string_value(value)) : json_dumps(value, JSON_ENCODE_ANY);
    return g_strdup_printf("--%s %s", option, text);
}

const char *manifest_id(const json_t *manifest) { return text_at(manifest, "id"); }

GStrv manifest_launch(const json_t *manifest) { return job_entry_arguments(json_object_get(manifest, "job")); }

char *manifest_other_job(const json_t *stored, const real_job *job)
{
    json_auto_t *wanted = job_entry_new(job);
    return job_entry_difference(json_object_get(stored, "job"), wanted);
}

study_origin manifest_origin(const json_t *manifest)
{
    const json_t *made_by = json_object_get(manifest, "made_by");
    const json_t *platform = json_array_get(json_object_get(manifest, "inputs"), 0);
    return (study_origin){text_at(made_by, "collsim"), text_at(made_by, "simgrid"), text_at(platform, "copy")};
}

bool manifest_takes(const json_t *manifest, const char *option)
{
    return !json_is_false(json_object_get(json_object_get(manifest, "options"), option));
}
