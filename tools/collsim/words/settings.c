#include "words/settings.h"

#include "support/english.h"
#include "support/units.h"

enum { NEVER_IDLE = -1 };
typedef enum { AS_TYPED, AS_SIZE } value_form;

/* The first row that fits counts. A parameter that has none is told by its help. */
static const struct wording {
    const char *parameter;
    int64_t idle;               /* the value that needs no words */
    const char *before, *after; /* the value; it is left out if there is nothing after it */
    value_form form;
    const char *family; /* NULL for any */
} wordings[] = {
    {"segments", 1, "the data go in ", " pipelined segments"},
    {"segment", 0, "the data go in pipelined segments of ", "", AS_SIZE},
    {"ports", 1, "", " slices of the data start in different dimensions at once"},
    {"in_flight", MESSAGES_IN_FLIGHT, "messages in flight to one peer are limited to ", ""},
    {"awaited", 0, "a rank posts receives for ", " at a time", AS_SIZE},
    {"ahead", 0, "the segments that a round awaits at a time are limited to ", ""},
    {"owners", 0, "the ranks of a host that own a part are limited to ", ""},
    {"pack", 0, "whole subtrees are moved onto hosts", NULL, .family = "ripple"},
    {"pack", 1, "blocks are sent from where they lie, without packing", NULL},
    {"radix", NEVER_IDLE, "the distance between peers changes ", "-fold each round", .family = "circulant"},
    {"radix", NEVER_IDLE, "digits have radix ", "", .family = "bruck"},
    {"radix", NEVER_IDLE, "each round merges ", " parts into one"},
    {"gap", 100, "the tree assumes that a message keeps a rank busy for ", "% of its cost"},
    {"weight", 100, "the tree counts ", "% of a subtree's time on the wire"},
    {"size", NEVER_IDLE, "the tree is shaped for blocks of ", "", AS_SIZE},
    {"senders", 0, "a host's first senders are limited to ", ""},
    {"direct", 0, "blocks of ", " or more go straight", AS_SIZE},
    {"groups", 0, "the number of groups is ", ""},
    {"fan", NEVER_IDLE, "its number of chains, or its radix, is ", "", .family = "openmpi_rooted"},
    {"fan", NEVER_IDLE, "a host passes data on to at most ", " more"},
    {"inner", NEVER_IDLE, "inside its host a rank passes data on to at most ", " more"},
    {"trees", NEVER_IDLE, "the number of trees, k, is ", ""},
    {"shape", NEVER_IDLE, "the shape is ", ""},
    {"window", NEVER_IDLE, "a rank swaps blocks with its peers ", " at a time"},
    {"shuffle", 1, "the nearest peers come first", NULL},
    {"block", NEVER_IDLE, "blocks of ranks are ", " long"},
};

static const struct wording *wording_of(const algorithm *row, const parameter *which)
{
    for (const struct wording *each = wordings; each < wordings + G_N_ELEMENTS(wordings); each++)
        if (g_str_equal(each->parameter, which->name) && (!each->family || g_str_equal(each->family, row->name)))
            return each;
    return NULL;
}

static bool is_idle(const struct wording *how, const argument *value)
{
    bool idle = value->count > 0;
    for (int i = 0; i < value->count; i++)
        idle &= value->numbers[i] == how->idle;
    return idle;
}

static char *value_text(const struct wording *how, const argument *value)
{
    if (how->form == AS_TYPED)
        return g_strdup(value->text);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < value->count; i++)
        append_taken(g_string_append(text, i ? ", then " : ""),
                     value->numbers[i] ? format_size(value->numbers[i]) : g_strdup("any size"));
    return g_string_free(text, false);
}

GPtrArray *setting_phrases(const choice *chosen, const char *told)
{
    GPtrArray *phrases = phrase_list_new();
    for (int i = 0; i < MAX_PARAMETERS && chosen->algorithm->parameters[i].name; i++) {
        const parameter *which = &chosen->algorithm->parameters[i];
        const argument *value = &chosen->arguments[i];
        const struct wording *how = wording_of(chosen->algorithm, which);
        if (g_strcmp0(which->name, told) == 0 || (how && is_idle(how, value)))
            continue;
        g_autofree char *shown = how && how->after ? value_text(how, value) : NULL;
        g_ptr_array_add(phrases, how ? g_strconcat(how->before, shown, how->after, NULL)
                                     : g_strdup_printf("%s=%s sets %s", which->name, value->text, which->help));
    }
    return phrases;
}

choice choice_unpipelined(const choice *chosen)
{
    choice whole = *chosen;
    for (int i = 0; i < MAX_PARAMETERS && chosen->algorithm->parameters[i].name; i++) {
        const parameter *which = &chosen->algorithm->parameters[i];
        if (g_str_equal(which->name, "segments"))
            whole.arguments[i] = (argument){.count = 1, .numbers = {1}};
        /* Both are limits, and 0 lifts one where it is allowed. */
        if (g_str_equal(which->name, "segment") || g_str_equal(which->name, "awaited"))
            whole.arguments[i] = (argument){.count = 1, .numbers = {which->least ? which->most : 0}};
    }
    return whole;
}
