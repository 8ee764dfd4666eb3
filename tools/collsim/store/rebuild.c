#include "store/rebuild.h"

#include "store/fields.h"
#include "store/inputs.h"
#include "store/manifest.h"
#include "support/json_fields.h"
#include "support/problem.h"

GStrv manifest_arguments(const json_t *manifest, const char *dir)
{
    GPtrArray *words = g_ptr_array_new();
    json_t *value;
    size_t i;
    json_array_foreach (json_object_get(manifest, "inputs"), i, value) {
        g_autofree char *path = input_copy_path(value, dir);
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
    GPrintFunc printer = notes_mute();
    bool built = g_option_context_parse_strv(context, &words, error) && study_from_options(&options, s, error);
    notes_restore(printer);
    return built && inputs_check_copies(json_object_get(manifest, "inputs"), dir, s->machine, error);
}
