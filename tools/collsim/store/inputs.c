#include "store/inputs.h"

#include "measure/plugin.h"
#include "platform/write/portable.h"
#include "store/fields.h"
#include "store/files.h"
#include "support/json_fields.h"
#include "support/problem.h"
#include "support/text_file.h"

#include <string.h>

enum { LARGEST_INPUT = 1 << 30 };

/* Takes `content` over. `option` is NULL for a file that only another input names. */
static void add_input(json_t *inputs, GPtrArray *contents, const char *option, const char *given, const char *copy,
                      GString *content, const char *meaning)
{
    g_autofree char *origin = g_utf8_make_valid(given, -1), *name = g_utf8_make_valid(copy, -1);
    g_autofree char *digest = digest_of_content(content);
    g_autofree char *gist = meaning ? digest_of_text(meaning) : NULL;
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

json_t *inputs_new(const study_options *options, const study *s, GPtrArray *contents, GError **error)
{
    json_auto_t *inputs = json_array();
    bool read = check_plugins(s, error) && add_platform(inputs, contents, s->machine, error) &&
                add_other_files(inputs, contents, options, error);
    return read ? json_incref(inputs) : NULL;
}

bool inputs_are_well_formed(const json_t *inputs)
{
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        const char *copy = text_at(input, "copy");
        if (!g_str_has_prefix(copy, INPUTS_FOLDER "/") || strstr(copy, "/../") || !*text_at(input, "sha256"))
            return false;
    }
    return json_array_size(inputs) > 0;
}

const char *input_meaning(const json_t *input)
{
    return text_at(input, json_object_get(input, "meaning_sha256") ? "meaning_sha256" : "sha256");
}

char *input_copy_path(const json_t *input, const char *dir)
{
    return g_build_filename(dir, text_at(input, "copy"), NULL);
}

bool inputs_write_copies(const json_t *inputs, const char *dir, const GPtrArray *contents, GError **error)
{
    for (guint i = 0; i < contents->len; i++) {
        const GString *content = contents->pdata[i];
        g_autofree char *path = input_copy_path(json_array_get(inputs, i), dir);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !write_whole(path, content->str, content->len, KEEP_FIRST, error))
            return false;
    }
    return true;
}

static bool check_copy(const json_t *input, const char *dir, const machine *m, GError **error)
{
    g_autofree char *path = input_copy_path(input, dir);
    g_autoptr(GString) content = text_read_file(path, LARGEST_INPUT, error);
    if (!content)
        return false;
    g_autofree char *digest = digest_of_content(content);
    if (has_text(input, "sha256", digest))
        return true;
    g_auto(portable_platform) whole = machine_portable(m);
    g_autofree char *meaning = digest_of_text(whole.meaning);
    return has_text(input, "meaning_sha256", meaning) ||
           bad_input(error,
                     "%s has changed since the study began; restore it, or delete it and repeat the study's command",
                     path);
}

bool inputs_check_copies(const json_t *inputs, const char *dir, const machine *m, GError **error)
{
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!check_copy(json_array_get(inputs, i), dir, m, error))
            return false;
    return true;
}
