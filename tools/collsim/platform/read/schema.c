#include "platform/read/schema.h"

#include "platform/read/schema_rules.h"
#include "support/spelling.h"

typedef struct {
    const char *old, *current;
} renaming;

static const renaming old_tags[] = {
    {"AS", "zone"}, {"ASroute", "zoneRoute"}, {"bypassASroute", "bypassZoneRoute"}, {0}};
static const renaming old_attributes[] = {
    {"power", "speed"}, {"availability_file", "speed_file"}, {"symetrical", "symmetrical"}, {0}};
static const renaming old_choices[] = {{"FULLDUPLEX", "SPLITDUPLEX"}, {"POWER", "SPEED"}, {0}};

/* SimGrid no longer has these, or they start programs. None has a bearing on the time of a message. */
static const char *const ignored_tags[] = {"storage_type", "storage", "mount", "mstorage", "gpu",
                                           "random",       "process", "actor", NULL};

static const char *current_name(const renaming *table, const char *name)
{
    for (; table->old; table++)
        if (g_ascii_strcasecmp(table->old, name) == 0)
            return table->current;
    return name;
}

/* Whether an attribute that SimGrid has lost may simply go. */
static bool is_obsolete(const value_checker *checker, const element *e, const attribute *a)
{
    if (g_str_equal(a->name, "state") && g_ascii_strcasecmp(a->value, "ON") == 0)
        return true;
    if (g_str_equal(a->name, "availability") && g_ascii_strtod(a->value, NULL) == 1)
        return true;
    bool lost =
        g_str_equal(a->name, "availability") || g_str_equal(a->name, "coordinates") ||
        (element_is(e, "cluster") && (g_str_equal(a->name, "speed_file") || g_str_equal(a->name, "state_file")));
    if (lost && *a->value)
        found_note(checker->found, element_place(e, a->name), "SimGrid no longer has %s on <%s>, so it is ignored",
                   a->name, e->tag);
    return lost;
}

/* Gives the attribute that was probably meant. */
static const char *refuse_attribute(findings *found, const element *e, const element_rule *rule, const attribute *a)
{
    static const renaming mix_ups[] = {{"bandwidth", "bw"}, {"bw", "bandwidth"}, {"latency", "lat"},
                                       {"lat", "latency"},  {"name", "id"},      {0}};
    spelling guess = {.typed = current_name(mix_ups, a->name)};
    g_autoptr(GString) known = g_string_new("it takes");
    for (const attribute_rule *each = rule->attributes; each->name; each++) {
        spelling_offer(&guess, each->name);
        g_string_append_printf(known, "%s %s", each == rule->attributes ? "" : ",", each->name);
    }
    g_autofree char *advice = spelling_advice(&guess, known->str);
    found_error(found, element_place(e, a->name), "<%s> has no attribute '%s'; %s", e->tag, a->name,
                g_str_equal(a->name, "state") ? "remove the element if it is off" : advice);
    return guess.best;
}

static void check_value(const value_checker *checker, element *e, attribute *a, const attribute_rule *rule)
{
    value_kind kind = rule->kind;
    if (kind == VALUE_CHOICE)
        a->value = current_name(old_choices, a->value);
    if (kind == VALUE_BANDWIDTH && element_is(e, "link") && strstr(a->value, "ps") &&
        strpbrk(strstr(a->value, "ps"), ",;"))
        kind = VALUE_BANDWIDTHS;
    value_check(checker, e, a, kind, rule->choices);
}

/* `misspelt` holds the names that an error has suggested already. */
static void check_required(const value_checker *checker, element *e, const element_rule *rule, GSList *misspelt)
{
    for (const attribute_rule *each = rule->attributes; each->name; each++) {
        if (!each->required || element_find(e, each->name) || g_slist_find(misspelt, each->name))
            continue;
        if (each->kind == VALUE_NAME_PART)
            element_set(checker->doc, e, each->name, "");
        else
            found_error(checker->found, e->at, "<%s> lacks the attribute %s; add it", e->tag, each->name);
    }
}

static void check_attributes(const value_checker *checker, element *e, const element_rule *rule)
{
    g_autoptr(GSList) misspelt = NULL;
    for (int i = 0; i < e->attribute_count; i++) {
        attribute *a = &e->attributes[i];
        const char *name = find_attribute_rule(rule, a->name) ? a->name : current_name(old_attributes, a->name);
        if (name != a->name && element_find(e, name)) {
            found_error(checker->found, element_place(e, a->name), "<%s> has both %s and %s; keep %s", e->tag, a->name,
                        name, name);
            continue;
        }
        a->name = name;
        const attribute_rule *known = find_attribute_rule(rule, name);
        bool says_nothing = known ? !known->required && !*a->value : is_obsolete(checker, e, a);
        if (says_nothing) {
            element_unset(e, name);
            i--;
        } else if (known) {
            check_value(checker, e, a, known);
        } else {
            misspelt = g_slist_prepend(misspelt, (gpointer)refuse_attribute(checker->found, e, rule, a));
        }
    }
    check_required(checker, e, rule, misspelt);
}

/* Gives the rule of an element that is to be kept. */
static const element_rule *admit(findings *found, element *e, const element *parent)
{
    e->tag = current_name(old_tags, e->tag);
    const element_rule *rule = find_element_rule(e->tag);
    if (g_strv_contains(ignored_tags, e->tag)) {
        found_note(found, e->at, "<%s> has no bearing on messages, and is ignored", e->tag);
    } else if (!rule) {
        spelling guess = {.typed = e->tag};
        for (const element_rule *each = element_rules; each->tag; each++)
            spelling_offer(&guess, each->tag);
        g_autofree char *advice = spelling_advice(&guess, "remove it");
        found_error(found, e->at, "a platform has no element <%s>; %s", e->tag, advice);
    } else if (!may_stand_in(rule, parent->tag)) {
        found_error(found, e->at, "<%s> cannot stand in <%s>; move it into one of:%.*s", e->tag, parent->tag,
                    (int)strlen(rule->parents) - 1, rule->parents);
    } else if (g_ascii_strcasecmp(element_value(e, "routing"), "RuleBased") == 0) {
        found_error(found, element_place(e, "routing"),
                    "SimGrid dropped RuleBased routing, and its patterns cannot be converted; write the zone as a "
                    "<cluster>, or list its routes under Full or Floyd routing");
    } else {
        return rule;
    }
    return NULL;
}

/* Also sorts them by phase, and otherwise keeps their order. */
static void check_children(const value_checker *checker, element *parent)
{
    element *first[PHASES] = {0}, *last[PHASES] = {0};
    int phase = 0;
    for (element *e = parent->children; e; e = e->next) {
        const element_rule *rule = e->dropped ? NULL : admit(checker->found, e, parent);
        e->dropped = !rule;
        if (rule) {
            check_attributes(checker, e, rule);
            if (element_is(e, "link") && !element_find(e, "latency")) /* SimGrid 3.32 has lost its default */
                element_set(checker->doc, e, "latency", "0s");
            if (element_is(parent, "disk") && g_str_equal(element_value(e, "id"), "content") &&
                element_find(e, "value"))
                e->not_simulated = !value_find_file(checker->doc, e, element_find(e, "value"), NULL);
            check_children(checker, e);
            phase = rule->phase == TRACES ? MAX(phase, PARTS) : rule->phase;
        }
        if (last[phase])
            last[phase]->next = e;
        else
            first[phase] = e;
        last[phase] = e;
    }
    parent->children = NULL;
    for (phase = PHASES - 1; phase >= 0; phase--)
        if (last[phase]) {
            last[phase]->next = parent->children;
            parent->children = first[phase];
        }
}

static bool has_zones(const element *platform)
{
    for (element *e = element_first(platform); e; e = element_next(e))
        if (g_str_equal(current_name(old_tags, e->tag), "zone") || element_is(e, "cluster"))
            return true;
    return false;
}

/* A file meant for <include> is a whole machine if it holds a zone or a cluster. */
static bool adopt_fragment(document *doc, findings *found)
{
    element *fragment = doc->root;
    doc->root = element_new(doc, "platform", fragment->at);
    doc->root->children = fragment;
    doc->root->lead = fragment->lead;
    doc->root->tail = fragment->lead = "\n";
    if (has_zones(doc->root))
        found_note(found, fragment->at, "this is a fragment with no <platform>; its <%s> is taken as the machine",
                   fragment->tag);
    else
        found_error(found, fragment->at,
                    "the file starts with <%s>, not <platform>, and has no hosts; if it is a fragment, put it inside a "
                    "<platform> that has a <zone>",
                    fragment->tag);
    return has_zones(doc->root);
}

static const double FIRST_VERSION_WITH_ZONES = 3, FIRST_VERSION_WITH_UNITS = 4, LATEST_VERSION = 4.1;

static bool check_version(document *doc, findings *found, double *version)
{
    element *root = doc->root;
    const char *text = element_value(root, "version");
    const char *implied = has_zones(root) ? "4.1" : "0";
    g_autofree char *number = value_read_number(*text ? text : implied, version, NULL);
    if (number && *version < FIRST_VERSION_WITH_ZONES && !element_first(root))
        *version = LATEST_VERSION;
    if (!number || *version > LATEST_VERSION) {
        found_error(found, root->at, "version '%.20s' is unknown; the versions are 3, 4 and 4.1", text);
        return false;
    }
    if (*version < FIRST_VERSION_WITH_ZONES) {
        found_error(found, root->at,
                    "version %s is too old to convert, since it has no zones; run SimGrid's simgrid_update_xml on a "
                    "copy first",
                    number);
        return false;
    }
    if (*version < LATEST_VERSION)
        found_note(found, root->at, "version %s is read as 4.1; `collsim platform upgrade` rewrites it", number);
    root->tag = "platform";
    root->attribute_count = 0;
    element_set(doc, root, "version", "4.1");
    return true;
}

bool schema_apply(document *doc, findings *found)
{
    bool whole = element_is(doc->root, "platform") || element_is(doc->root, "platform_description");
    double version;
    if (!(whole || adopt_fragment(doc, found)) || !check_version(doc, found, &version))
        return false;
    check_children(&(value_checker){doc, found, whole && version >= FIRST_VERSION_WITH_UNITS}, doc->root);
    return true;
}
