#include "store/manifest.h"

#include "platform/write/portable.h"
#include "simgrid/ranks.h"
#include "simgrid/release.h"
#include "store/files.h"
#include "store/job_entry.h"
#include "support/problem.h"
#include "support/text.h"

#include <dlfcn.h>
#include <string.h>

/* Format 1 has no "model" among its options: its times are stock SMPI's. Only a study with a "job" has format 3, so
 * that no earlier collsim takes its times for simulated ones. */
enum { SIMULATED_FORMAT = 2, FORMAT = 3, LARGEST_INPUT = 1 << 30, SHORT_DIGEST = 16 };

/* "" if there is none. */
static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    return g_str_equal(text_at(object, key), text);
}

static char *digest_of(const char *data, size_t length)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)data, length);
}

/* Whoever edits an algorithm gets other times from the same version, so the code itself is part of a study. */
static const char *build_digest(void)
{
    static char digest[SHORT_DIGEST + 1];
    if (*digest)
        return digest;
    Dl_info library;
    dladdr(__extension__(void *) ranks_run, &library);
    const char *const programs[] = {"/proc/self/exe", library.dli_fname};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(GMappedFile) code = g_mapped_file_new(programs[i], false, NULL);
        if (code)
            g_checksum_update(sum, (guchar *)g_mapped_file_get_contents(code), (gssize)g_mapped_file_get_length(code));
    }
    g_strlcpy(digest, g_checksum_get_string(sum), sizeof digest);
    return digest;
}

static json_t *present_programs(void)
{
    simgrid_release simgrid = simgrid_loaded_release();
    return json_pack("{ss ss so}", "collsim", COLLSIM_VERSION, "build", build_digest(), "simgrid",
                     json_sprintf("%d.%d.%d", simgrid.major, simgrid.minor, simgrid.patch));
}

/* Takes `content` over. `option` is NULL for a file that only another input names. */
static void add_input(json_t *inputs, GPtrArray *contents, const char *option, const char *given, const char *copy,
                      GString *content, const char *meaning)
{
    g_autofree char *origin = g_utf8_make_valid(given, -1), *name = g_utf8_make_valid(copy, -1);
    g_autofree char *digest = digest_of(content->str, content->len);
    g_autofree char *gist = meaning ? digest_of(meaning, strlen(meaning)) : NULL;
    json_array_append_new(inputs, json_pack("{ss? ss ss ss ss*}", "option", option, "given", origin, "copy", name,
                                            "sha256", digest, "meaning_sha256", gist));
    g_ptr_array_add(contents, content);
}

static bool add_platform(json_t *inputs, GPtrArray *contents, const machine *m, GError **error)
{
    g_auto(portable_platform) whole = machine_portable(m);
    g_autofree char *name = g_path_get_basename(machine_path(m));
    g_autofree char *copy =
        g_strconcat(INPUTS_FOLDER "/platform/", name, g_str_has_suffix(name, ".xml") ? "" : ".xml", NULL);
    add_input(inputs, contents, "platform", machine_path(m), copy, g_string_new(whole.xml), whole.meaning);
    for (guint i = 0; i < whole.side_files->len; i++) {
        g_autofree char *side_name = side_file_name(i);
        g_autofree char *side_copy = g_strconcat(INPUTS_FOLDER "/platform/", side_name, NULL);
        GString *content = text_read_file(whole.side_files->pdata[i], LARGEST_INPUT, error);
        if (!content)
            return false;
        add_input(inputs, contents, NULL, whole.side_files->pdata[i], side_copy, content, NULL);
    }
    return true;
}

static bool add_file(json_t *inputs, GPtrArray *contents, const char *option, const char *path, GError **error)
{
    GString *content = text_read_file(path, LARGEST_INPUT, error);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = g_build_filename(INPUTS_FOLDER, option, name, NULL);
    if (!content)
        return false;
    /* A plug-in's file name is also the name in its rows. */
    g_autofree char *meaning = g_str_equal(option, "plugin") ? g_strconcat(name, "/", content->str, NULL) : NULL;
    add_input(inputs, contents, option, path, copy, content, meaning);
    return true;
}

static bool add_other_files(json_t *inputs, GPtrArray *contents, const study_options *options, GError **error)
{
    g_auto(GStrv) files = study_options_files(options), words = study_options_arguments(options);
    for (char **word = words; word[0] && word[1]; word++) {
        const char *name = g_str_has_prefix(*word, "--") ? *word + 2 : "";
        if (g_strv_contains((const char *const *)files, name) && !g_str_equal(name, "platform") &&
            !add_file(inputs, contents, name, *++word, error))
            return false;
    }
    return true;
}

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

static const char *meaning_of(const json_t *input)
{
    return text_at(input, json_object_get(input, "meaning_sha256") ? "meaning_sha256" : "sha256");
}

/* What two studies must share to share rows: neither the names of their files, nor a platform's comments. */
static char *identify(const json_t *manifest)
{
    json_auto_t *essence =
        json_pack("[OO]", json_object_get(manifest, "made_by"), json_object_get(manifest, "options"));
    const json_t *inputs = json_object_get(manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        json_array_append_new(essence, json_string(meaning_of(json_array_get(inputs, i))));
    if (json_object_get(manifest, "job"))
        json_array_append(essence, json_object_get(manifest, "job"));
    g_autofree char *text = json_dumps(essence, JSON_SORT_KEYS);
    g_autofree char *digest = digest_of(text, strlen(text));
    return g_strndup(digest, SHORT_DIGEST);
}

static bool check_plugins(const study *s, GError **error)
{
    for (guint i = 0; i < s->plugins->len; i++) {
        const plugin *each = s->plugins->pdata[i];
        if (each->own_header)
            return bad_input(error, "%s includes %s, which a study directory would not keep; put it all in one file",
                             each->name, each->own_header);
    }
    return true;
}

json_t *manifest_new(const study_options *options, const study *s, GPtrArray *contents, GError **error)
{
    json_auto_t *inputs = json_array();
    if (!check_plugins(s, error) || !add_platform(inputs, contents, s->machine, error) ||
        !add_other_files(inputs, contents, options, error))
        return NULL;
    json_t *manifest = json_pack("{si ss so so sO so*}", "collsim_study", options->job ? FORMAT : SIMULATED_FORMAT,
                                 "id", "", "made_by", present_programs(), "options", deciding_options(options, s),
                                 "inputs", inputs, "job", job_entry_new(options->job));
    g_autofree char *id = identify(manifest);
    json_object_set_new(manifest, "id", json_string(id));
    return manifest;
}

static bool is_well_formed(const json_t *manifest)
{
    const json_t *inputs = json_object_get(manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const char *copy = text_at(json_array_get(inputs, i), "copy");
        if (!g_str_has_prefix(copy, INPUTS_FOLDER "/") || strstr(copy, "/../") ||
            !*text_at(json_array_get(inputs, i), "sha256"))
            return false;
    }
    return json_array_size(inputs) > 0 && json_is_object(json_object_get(manifest, "options")) &&
           json_is_object(json_object_get(manifest, "made_by"));
}

static bool check_manifest(const json_t *manifest, const char *path, GError **error)
{
    double format = json_number_value(json_object_get(manifest, "collsim_study"));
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

char *manifest_other_build(const json_t *stored)
{
    json_auto_t *present = present_programs();
    json_t *made_by = json_object_get(stored, "made_by");
    if (!has_text(made_by, "collsim", text_at(present, "collsim")))
        return g_strconcat("collsim ", text_at(made_by, "collsim"), NULL);
    if (!has_text(made_by, "simgrid", text_at(present, "simgrid")))
        return g_strconcat("SimGrid ", text_at(made_by, "simgrid"), NULL);
    return json_equal(made_by, present) ? NULL : g_strdup("another build of collsim");
}

/* For each option that names files, their digests. */
static json_t *digests_by_option(const json_t *manifest)
{
    json_t *digests = json_object(), *input;
    size_t i;
    json_array_foreach (json_object_get(manifest, "inputs"), i, input) {
        const char *option = *text_at(input, "option") ? text_at(input, "option") : "platform";
        json_object_set_new(digests, option, json_sprintf("%s%s", text_at(digests, option), meaning_of(input)));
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
    char *other_build = manifest_other_build(stored);
    if (other_build || !option)
        return other_build ? other_build : g_strdup("its files in another order");
    const json_t *value = json_object_get(json_object_get(stored, "options"), option);
    if (!value || json_is_boolean(value))
        return g_strconcat(json_is_true(value) ? "--" : "no --", option, NULL);
    g_autofree char *text =
        json_is_string(value) ? g_strdup(json_string_value(value)) : json_dumps(value, JSON_ENCODE_ANY);
    return g_strdup_printf("--%s %s", option, text);
}

static char *copy_path(const json_t *input, const char *dir)
{
    return g_build_filename(dir, text_at(input, "copy"), NULL);
}

bool manifest_write_inputs(const json_t *manifest, const char *dir, const GPtrArray *contents, GError **error)
{
    for (guint i = 0; i < contents->len; i++) {
        const GString *content = contents->pdata[i];
        g_autofree char *path = copy_path(json_array_get(json_object_get(manifest, "inputs"), i), dir);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !write_whole(path, content->str, content->len, KEEP_FIRST, error))
            return false;
    }
    return true;
}

GStrv manifest_arguments(const json_t *manifest, const char *dir)
{
    GPtrArray *words = g_ptr_array_new();
    json_t *value;
    size_t i;
    json_array_foreach (json_object_get(manifest, "inputs"), i, value) {
        g_autofree char *path = copy_path(value, dir);
        if (*text_at(value, "option"))
            g_ptr_array_add(words, g_strdup_printf("--%s=%s", text_at(value, "option"), path));
    }
    const char *key;
    json_object_foreach (json_object_get(manifest, "options"), key, value)
        if (json_is_string(value))
            g_ptr_array_add(words, g_strdup_printf("--%s=%s", key, json_string_value(value)));
        else if (json_is_integer(value))
            g_ptr_array_add(words, g_strdup_printf("--%s=%" JSON_INTEGER_FORMAT, key, json_integer_value(value)));
        else if (json_is_true(value))
            g_ptr_array_add(words, g_strconcat("--", key, NULL));
    if (!json_object_get(json_object_get(manifest, "options"), "model"))
        g_ptr_array_add(words, g_strconcat("--model=", model_name(MODEL_STOCK), NULL));
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, false);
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

static bool check_copy(const json_t *input, const char *dir, const machine *m, GError **error)
{
    g_autofree char *path = copy_path(input, dir);
    g_autoptr(GString) content = text_read_file(path, LARGEST_INPUT, error);
    if (!content)
        return false;
    g_autofree char *digest = digest_of(content->str, content->len);
    if (has_text(input, "sha256", digest))
        return true;
    g_auto(portable_platform) whole = machine_portable(m);
    g_autofree char *meaning = digest_of(whole.meaning, strlen(whole.meaning));
    return has_text(input, "meaning_sha256", meaning) ||
           bad_input(error,
                     "%s has changed since the study began; restore it, or delete it and repeat the study's command",
                     path);
}

bool manifest_study(const json_t *manifest, const char *dir, int ranks, int64_t bytes, int64_t memory, study *s,
                    GError **error)
{
    g_auto(study_options) options = {.stored_ranks = ranks, .on_machine = json_object_get(manifest, "job") != NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    study_options_add(context, &options);
    const GOptionEntry entries[] = {{"algorithms", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "", ""},
                                    {"exhaustive", 0, 0, G_OPTION_ARG_NONE, &options.exhaustive, "", NULL},
                                    {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_help_enabled(context, false);
    g_auto(GStrv) described = manifest_arguments(manifest, dir);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "collsim");
    g_strv_builder_addv(builder, (const char **)described);
    const char *const names[] = {"np", "sizes", "memory"};
    const int64_t values[] = {ranks, bytes, memory};
    for (int i = 0; i < COUNT_OF(names); i++) {
        g_autofree char *word = g_strdup_printf("--%s=%" G_GINT64_FORMAT, names[i], values[i]);
        if (manifest_takes(manifest, names[i]))
            g_strv_builder_add(builder, word);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);

    /* The notes on these files were printed when they were first read. */
    GPrintFunc printer = g_set_printerr_handler(say_nothing);
    bool built = g_option_context_parse_strv(context, &words, error) && study_from_options(&options, s, error);
    g_set_printerr_handler(printer);
    const json_t *inputs = json_object_get(manifest, "inputs");
    for (size_t i = 0; built && i < json_array_size(inputs); i++)
        built = check_copy(json_array_get(inputs, i), dir, s->machine, error);
    return built;
}
