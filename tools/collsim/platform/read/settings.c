#include "platform/read/settings.h"

#include "platform/read/setting_keys.h"
#include "platform/read/setting_values.h"
#include "support/spelling.h"
#include "support/text.h"

const char *const overhead_keys[] = {"smpi/os", "smpi/ois", "smpi/or", NULL};

/* Both respell the property's key. They give one with no name if the property is to go. */
static setting_key identify(document *doc, element *prop, findings *found)
{
    const char *typed = element_value(prop, "id");
    g_autofree char *plain = text_plain(typed);
    if (setting_key_is_lost(plain)) {
        found_note(found, prop->at, "SimGrid no longer has the setting %s, so it is ignored", typed);
        return (setting_key){0};
    }
    const char *name = setting_key_renamed(plain, element_value(prop, "value"));
    spelling guess = {.typed = plain};
    setting_key key = setting_key_find(MODEL_KEYS, name, &guess);
    if (!key.name) {
        key = setting_key_find(RUN_KEYS, name, &guess);
        prop->not_simulated = true;
    }
    if (!key.name) {
        g_autofree char *advice = spelling_advice(&guess, "remove it");
        found_error(found, prop->at, "SimGrid has no setting '%s'; %s", typed, advice);
    } else if (!g_str_equal(key.name, typed)) {
        found_note(found, prop->at, "the setting %s is read as %s", typed, key.name);
        element_set(doc, prop, "id", key.name);
    }
    return key;
}

static setting_key identify_own(document *doc, element *prop, findings *found)
{
    const char *typed = element_value(prop, "id");
    g_autofree char *plain = text_plain(typed);
    spelling guess = {.typed = plain};
    setting_key key = setting_key_find(OWN_KEYS, plain, &guess);
    if (key.name) {
        element_set(doc, prop, "id", key.name);
    } else {
        g_autofree char *advice = spelling_advice(&guess, "remove it");
        found_error(found, prop->at, "collsim has no setting '%s'; %s", typed, advice);
    }
    return key;
}

/* False if the property is to go. */
static bool add_setting(GHashTable *settings, document *doc, element *prop, setting_key known, findings *found)
{
    if (!known.name)
        return false;
    const char *key = known.name;
    g_autoptr(GError) error = NULL;
    g_autofree char *value = setting_value_read(known.kind, known.choices, element_value(prop, "value"), &error);
    const element *earlier = g_hash_table_lookup(settings, key);
    if (error)
        found_error(found, element_place(prop, "value"), "%s: %s", key, error->message);
    else if (value && earlier && !g_str_equal(value, element_value(earlier, "value")))
        found_error(found, prop->at, "%s is already set to another value on line %d; keep one", key, earlier->at.line);
    if (!value || earlier)
        return false;
    element_set(doc, prop, "value", value);
    g_hash_table_insert(settings, (gpointer)key, prop);
    return true;
}

static void check_bandwidth_factors(const element *prop, findings *found)
{
    g_auto(GStrv) pieces = g_strsplit(element_value(prop, "value"), ";", -1);
    for (char **piece = pieces; *piece; piece++)
        if (g_ascii_strtod(strchr(*piece, ':') + 1, NULL) == 0)
            found_error(found, prop->at, "%s: with '%s' messages never arrive; give a factor above zero",
                        element_value(prop, "id"), *piece);
}

static void note_unread_factor(GHashTable *settings, factor_kind kind, findings *found)
{
    const char *read = settings_factor_key(settings, kind);
    const char *keys[] = {factor_keys[kind].pieces, factor_keys[kind].scalar};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const element *prop = g_hash_table_lookup(settings, keys[i]);
        if (prop && !g_str_equal(keys[i], read))
            found_note(found, prop->at, "%s has no effect under the network model %s, which reads %s", keys[i],
                       settings_value(settings, "network/model"), read);
    }
}

static void check_together(GHashTable *settings, findings *found)
{
    const element *prop = g_hash_table_lookup(settings, "smpi/async-small-thresh");
    if (prop && settings_number(settings, "smpi/async-small-thresh") >
                    settings_number(settings, "smpi/send-is-detached-thresh"))
        found_error(found, prop->at,
                    "smpi/async-small-thresh is above smpi/send-is-detached-thresh, which is %s; raise that too",
                    settings_value(settings, "smpi/send-is-detached-thresh"));
    if ((prop = g_hash_table_lookup(settings, "smpi/bw-factor")))
        check_bandwidth_factors(prop, found);
    if ((prop = g_hash_table_lookup(settings, "collsim/local-bw-factor")))
        check_bandwidth_factors(prop, found);
    note_unread_factor(settings, LATENCY_FACTOR, found);
    note_unread_factor(settings, BANDWIDTH_FACTOR, found);
}

static bool is_own_setting(const element *e)
{
    if (!element_is(e, "prop"))
        return false;
    g_autofree char *plain = text_plain(element_value(e, "id"));
    return g_ascii_strncasecmp(plain, OWN_SETTING_PREFIX, strlen(OWN_SETTING_PREFIX)) == 0;
}

/* `depth` is that of the parent: 0 for <platform>, and 1 for the outermost zone. */
static void read_own_settings(GHashTable *settings, document *doc, const element *parent, int depth, findings *found)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        if (!is_own_setting(e)) {
            read_own_settings(settings, doc, e, depth + 1, found);
        } else if (depth == 1 && !element_is(parent, "config")) {
            e->dropped = !add_setting(settings, doc, e, identify_own(doc, e, found), found);
        } else {
            found_error(found, e->at,
                        "%s is a property of the whole machine; move it to the outermost <zone> or <cluster>",
                        element_value(e, "id"));
            e->dropped = true;
        }
    }
}

GHashTable *settings_read(document *doc, findings *found)
{
    GHashTable *settings = g_hash_table_new(g_str_hash, g_str_equal);
    read_own_settings(settings, doc, doc->root, 0, found);
    for (element *config = element_first(doc->root); config; config = element_next(config)) {
        if (!element_is(config, "config"))
            continue;
        for (element *prop = element_first(config); prop; prop = element_next(prop)) {
            bool is_worth_reading = found->error_count <= MOST_ERRORS_KEPT && *element_value(prop, "id");
            prop->dropped = !is_worth_reading || !add_setting(settings, doc, prop, identify(doc, prop, found), found);
        }
    }
    check_together(settings, found);
    return settings;
}

bool settings_need_trial(GHashTable *settings)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, settings);
    for (gpointer key; g_hash_table_iter_next(&each, &key, NULL);) {
        setting_key known = setting_key_find(MODEL_KEYS, key, NULL);
        if (known.name && (known.kind == WORD || known.kind == CHOICE || known.kind == INTEGER))
            return true;
    }
    return false;
}
