#include "platform/read/settings.h"

#include "platform/read/setting_values.h"
#include "support/spelling.h"
#include "support/text.h"

const char *const overhead_keys[] = {"smpi/os", "smpi/ois", "smpi/or", NULL};

typedef struct {
    const char *keys; /* separated by spaces */
    setting_kind kind;
    const char *choices;
} setting_rule;

static const setting_rule model_rules[] = {
    {"network/model", CHOICE, "SMPI|LV08|CM02|IB|Constant"},
    {"host/model", CHOICE, "default|compound|ptask_L07"},
    {"cpu/model", CHOICE, "Cas01"},
    {"cpu/optim", CHOICE, "Lazy|TI|Full"},
    {"network/optim", CHOICE, "Lazy|Full"},
    {"smpi/bw-factor smpi/lat-factor", FACTORS, NULL},
    {"smpi/os smpi/ois smpi/or", OVERHEADS, NULL},
    {"smpi/async-small-thresh smpi/send-is-detached-thresh", BYTES, NULL},
    {"surf/precision maxmin/precision network/bandwidth-factor", POSITIVE, NULL},
    {"network/latency-factor network/weight-S network/TCP-gamma smpi/cpu-threshold smpi/iprobe-cpu-usage "
     "smpi/auto-shared-malloc-thresh smpi/shared-malloc-blocksize",
     NUMBER, NULL},
    {"smpi/wtime smpi/init smpi/iprobe smpi/test network/loopback-lat", SECONDS, NULL},
    {"network/loopback-bw", BANDWIDTH, NULL},
    {"smpi/host-speed", SPEED, NULL},
    {"maxmin/concurrency-limit contexts/stack-size contexts/guard-size storage/max_file_descriptors", INTEGER, NULL},
    {"network/crosstraffic network/maxmin-selective-update cpu/maxmin-selective-update smpi/simulate-computation "
     "smpi/grow-injected-times smpi/errors-are-fatal smpi/pedantic smpi/finalization-barrier",
     FLAG, NULL},
    {"disk/model cpu/solver disk/solver host/solver network/solver smpi/IB-penalty-factors smpi/shared-malloc "
     "smpi/coll-selector smpi/allgather smpi/allgatherv smpi/alltoall smpi/alltoallv smpi/barrier smpi/bcast "
     "smpi/reduce smpi/reduce_scatter smpi/scatter",
     WORD, NULL},
    {0},
};

/* These say how to run or watch one simulation, not what the machine is, so SimGrid's copy leaves them out. */
static const setting_rule run_rules[] = {
    {"path plugin contexts/factory contexts/nthreads contexts/synchro exception/cutpath debug/breakpoint "
     "debug/clean-atexit debug/verbose-exit smpi/allreduce smpi/gather smpi/privatization smpi/privatize-libs "
     "smpi/display-timing smpi/display-allocs smpi/list-leaks smpi/keep-temps smpi/tmpdir smpi/hostfile smpi/np "
     "smpi/map "
     "smpi/replay smpi/buffering smpi/papi-events smpi/comp-adjustment-file smpi/shared-malloc-hugepage "
     "smpi/trace-call-location smpi/trace-call-use-absolute-path tracing tracing/actor tracing/basic "
     "tracing/categorized "
     "tracing/uncategorized tracing/comment tracing/comment-file tracing/disable-destroy tracing/disable_link "
     "tracing/disable_power tracing/filename tracing/platform tracing/platform/topology tracing/precision tracing/vm "
     "tracing/smpi tracing/smpi/computing tracing/smpi/display-sizes tracing/smpi/format "
     "tracing/smpi/format/ti-one-file "
     "tracing/smpi/group tracing/smpi/internals tracing/smpi/sleeping plugin/dvfs/governor plugin/dvfs/sampling-rate "
     "plugin/dvfs/min-pstate plugin/dvfs/max-pstate ns3/TcpModel ns3/seed",
     WORD, NULL},
    {0},
};

/* SimGrid aborts on a key of <config> that it does not know, so these are properties of the outermost zone. */
static const setting_rule own_rules[] = {
    {"collsim/local-send collsim/local-receive", OVERHEADS, NULL},
    {"collsim/local-lat-factor collsim/local-bw-factor", FACTORS, NULL},
    {"collsim/memory-rate", BANDWIDTH, NULL},
    {"collsim/reduce-rate", RATES, NULL},
    {0},
};

static const char *const renamed_keys[][2] = {
    {"smpi/async-small-thres", "smpi/async-small-thresh"},
    {"smpi/send-is-detached-thres", "smpi/send-is-detached-thresh"},
    {"smpi/running-power", "smpi/host-speed"},
    {"smpi/privatize-global-variables", "smpi/privatization"},
    {"smpi/use-shared-malloc", "smpi/shared-malloc"},
    {"workstation/model", "host/model"},
    {"TCP-gamma", "network/TCP-gamma"},
    {"clean-atexit", "debug/clean-atexit"},
    {"verbose-exit", "debug/verbose-exit"},
    {"tracing/msg/process", "tracing/actor"},
    {"precision/timing", "surf/precision"},
    {"precision/work-amount", "maxmin/precision"},
};

/* Keys that start like these are gone from SimGrid. */
static const char *const lost_keys[] = {
    "network/sender-gap", "network/coordinates",         "rngstream/",   "viva/",         "triva/",          "gtnets/",
    "tracing/buffer",     "tracing/onelink-only",        "tracing/msg/", "storage/model", "vm-workstation/", "vm/model",
    "surf/nthreads",      "contexts/parallel-threshold", "model-check",  "msg/"};

/* Old keys differ from today's in case, and in '_' for '-'. */
static char *fold_key(const char *key) { return g_strdelimit(g_ascii_strdown(key, -1), "_", '-'); }

static bool same_key(const char *folded, const char *key)
{
    g_autofree char *other = fold_key(key);
    return g_str_equal(folded, other);
}

/* Gives the rule, and the key's own spelling. Without a match, `guess` has seen every key. */
static const setting_rule *find_rule(const setting_rule *rules, const char *folded, const char **key, spelling *guess)
{
    for (const setting_rule *rule = rules; rule->keys; rule++) {
        g_auto(GStrv) keys = g_strsplit(rule->keys, " ", -1);
        for (char **each = keys; *each; each++) {
            *key = g_intern_string(*each);
            if (same_key(folded, *key))
                return rule;
            if (guess)
                spelling_offer(guess, *key);
        }
    }
    return NULL;
}

/* Gives NULL for a setting that is to go. */
static const setting_rule *identify(document *doc, element *prop, findings *found)
{
    const char *typed = element_value(prop, "id"), *key = typed;
    g_autofree char *plain = text_plain(typed);
    g_autofree char *as_typed = fold_key(plain);
    for (size_t i = 0; i < G_N_ELEMENTS(lost_keys); i++)
        if (g_str_has_prefix(as_typed, lost_keys[i]) && !g_str_equal(as_typed, "tracing/msg/process")) {
            found_note(found, prop->at, "SimGrid no longer has the setting %s, so it is ignored", typed);
            return NULL;
        }
    for (size_t i = 0; i < G_N_ELEMENTS(renamed_keys); i++)
        if (same_key(as_typed, renamed_keys[i][0]))
            key = renamed_keys[i][1];
    /* Later versions of SimGrid give these two keys the pieces. */
    if (strchr(element_value(prop, "value"), ':') && g_str_equal(as_typed, "network/latency-factor"))
        key = "smpi/lat-factor";
    if (strchr(element_value(prop, "value"), ':') && g_str_equal(as_typed, "network/bandwidth-factor"))
        key = "smpi/bw-factor";

    g_autofree char *folded = fold_key(key == typed ? plain : key);
    spelling guess = {.typed = plain};
    const setting_rule *rule = find_rule(model_rules, folded, &key, &guess);
    prop->not_simulated = !rule;
    rule = rule ? rule : find_rule(run_rules, folded, &key, &guess);
    if (!rule) {
        g_autofree char *advice = spelling_advice(&guess, "remove it");
        found_error(found, prop->at, "SimGrid has no setting '%s'; %s", typed, advice);
    } else if (!g_str_equal(key, typed)) {
        found_note(found, prop->at, "the setting %s is read as %s", typed, key);
        element_set(doc, prop, "id", key);
    }
    return rule;
}

static const setting_rule *identify_own(document *doc, element *prop, findings *found)
{
    const char *typed = element_value(prop, "id"), *key = typed;
    g_autofree char *plain = text_plain(typed), *folded = fold_key(plain);
    spelling guess = {.typed = plain};
    const setting_rule *rule = find_rule(own_rules, folded, &key, &guess);
    if (rule) {
        element_set(doc, prop, "id", key);
        return rule;
    }
    g_autofree char *advice = spelling_advice(&guess, "remove it");
    found_error(found, prop->at, "collsim has no setting '%s'; %s", typed, advice);
    return NULL;
}

/* False if the property is to go. The rule may be NULL. */
static bool add_setting(GHashTable *settings, document *doc, element *prop, const setting_rule *rule, findings *found)
{
    if (!rule)
        return false;
    const char *key = element_value(prop, "id");
    g_autoptr(GError) error = NULL;
    g_autofree char *value = setting_value_read(rule->kind, rule->choices, element_value(prop, "value"), &error);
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
        g_autofree char *folded = fold_key(key);
        const char *spelt;
        const setting_rule *rule = find_rule(model_rules, folded, &spelt, NULL);
        if (rule && (rule->kind == WORD || rule->kind == CHOICE || rule->kind == INTEGER))
            return true;
    }
    return false;
}
