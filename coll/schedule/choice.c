#include "schedule/choice.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { SUFFIX_LENGTH = 3, BITS_A_SUFFIX = 10 };
enum { MOST_QUOTED = 60 }; /* characters of a wrong name that a message repeats */

static int parameter_count(const algorithm *entry)
{
    int count = 0;
    while (count < MAX_PARAMETERS && entry->parameters[count].name)
        count++;
    return count;
}

static bool names(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && strncmp(name, text, length) == 0;
}

static bool parse_number(const char **text, const parameter *kind, int64_t *number)
{
    static const char *const suffixes[] = {"KiB", "MiB", "GiB"};
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = strtoll(*text, &end, 10);
    int shift = 0;
    for (int i = 0; i < COUNT_OF(suffixes); i++)
        if (strncmp(end, suffixes[i], SUFFIX_LENGTH) == 0)
            shift = BITS_A_SUFFIX * (i + 1);
    *text = shift ? end + SUFFIX_LENGTH : end;
    if (*number > kind->most >> shift)
        return false;
    *number <<= shift;
    return *number >= kind->least;
}

static bool parse_argument(const parameter *kind, const char *text, size_t length, argument *value, reason *why)
{
    if (length >= sizeof value->text)
        return because(why, "the value of %s is longer than %d characters", kind->name, MAX_VALUE_LENGTH - 1);
    snprintf(value->text, sizeof value->text, "%.*s", (int)length, text);
    if (kind->check)
        return kind->check(value->text, why);
    const char *rest = value->text;
    for (value->count = 0; value->count < (kind->list ? MAX_LIST_LENGTH : 1); rest++) {
        if (!parse_number(&rest, kind, &value->numbers[value->count++]) || (*rest && *rest != '-'))
            break;
        if (!*rest)
            return true;
    }
    return because(why, "%s=%s: give %s from %" PRId64 " to %" PRId64, kind->name, value->text,
                   kind->list ? "numbers joined by '-', each" : "a number", kind->least, kind->most);
}

static bool parse_setting(const char *text, size_t length, choice *chosen, reason *why)
{
    const algorithm *entry = chosen->algorithm;
    size_t key = strcspn(text, "=:");
    for (int i = 0; i < parameter_count(entry) && key < length; i++)
        if (names(entry->parameters[i].name, text, key))
            return parse_argument(&entry->parameters[i], text + key + 1, length - key - 1, &chosen->arguments[i], why);
    return because(why, "%s has no setting '%.*s'; `collsim list` shows its parameters, each given as :KEY=VALUE",
                   entry->name, (int)LESSER(length, MOST_QUOTED), text);
}

bool choice_parse(const collective *which, const char *name, choice *chosen, reason *why)
{
    size_t length = strcspn(name, ":");
    const algorithm *entry = which->algorithms;
    while (entry->name && !names(entry->name, name, length))
        entry++;
    if (!entry->name)
        return because(why, "no %s algorithm is named '%.*s'; `collsim list` shows them", which->name,
                       (int)LESSER(length, MOST_QUOTED), name);
    *chosen = (choice){.algorithm = entry, .collective = which};
    for (int i = 0; i < parameter_count(entry); i++) {
        const parameter *kind = &entry->parameters[i];
        if (!parse_argument(kind, kind->fallback, strlen(kind->fallback), &chosen->arguments[i], why))
            return false;
    }
    for (name += length; *name++; name += length) {
        length = strcspn(name, ":");
        if (!parse_setting(name, length, chosen, why))
            return false;
    }
    chosen->key = text_key(entry->name);
    for (int i = 0; i < parameter_count(entry); i++)
        chosen->key = hash_with(chosen->key, text_key(chosen->arguments[i].text));
    chosen->key = hash_with(chosen->key, text_key(which->name));
    return true;
}

const argument *choice_argument(const choice *chosen, const char *name)
{
    for (int i = 0; i < parameter_count(chosen->algorithm); i++)
        if (strcmp(chosen->algorithm->parameters[i].name, name) == 0)
            return &chosen->arguments[i];
    return NULL;
}

int64_t choice_value(const choice *chosen, const char *name, int64_t otherwise)
{
    const argument *found = choice_argument(chosen, name);
    return found ? found->numbers[0] : otherwise;
}

void choice_name(const choice *chosen, char name[MAX_NAME_LENGTH])
{
    const algorithm *entry = chosen->algorithm;
    int used = snprintf(name, MAX_NAME_LENGTH, "%s", entry->name);
    for (int i = 0; i < parameter_count(entry) && used < MAX_NAME_LENGTH; i++) {
        const parameter *kind = &entry->parameters[i];
        const char *value = chosen->arguments[i].text;
        if (!kind->rarely_set || strcmp(value, kind->fallback) != 0)
            used += snprintf(name + used, MAX_NAME_LENGTH - used, ":%s=%s", kind->name, value);
    }
}

bool choice_serves(const choice *chosen, const layout *where, call_shape call, reason *why)
{
    const algorithm *entry = chosen->algorithm;
    if (entry->needs & NEEDS_COMMUTATIVE && !call.commutative)
        return because(why, "%s needs an operator that commutes", entry->name);
    if (entry->needs & NEEDS_TORUS && !layout_torus(where))
        return because(why, "%s needs ranks on several hosts of one torus", entry->name);
    call.ranks = where->ranks;
    return !entry->serves || entry->serves(chosen, call, why);
}

static void keep_own_data(schedule *s)
{
    holding own = {0};
    if (!s->call.in_place && call_next_holding(&s->call, 0, &own) && own.ranks > 0)
        schedule_local(s, 0, COPY, place_in(INPUT, 0), place_in(OUTPUT, 0), span_length(own.in_output));
}

static void build(schedule *s, const choice *chosen, pattern_cache *patterns)
{
    s->patterns = patterns;
    s->receives_early = !chosen->algorithm->on_request; /* those are there to be compared, as others run them */
    for (s->in_flight = MOST_IN_FLIGHT; s->in_flight > choice_value(chosen, "in_flight", MESSAGES_IN_FLIGHT);)
        s->in_flight /= 2;
    if (s->layout->ranks == 1)
        keep_own_data(s);
    else if (s->call.count > 0)
        chosen->algorithm->schedule(s, chosen);
    schedule_finish(s);
}

schedule *choice_schedule(const choice *chosen, const layout *where, call_shape call, int rank, int64_t message_limit)
{
    schedule *s = schedule_new(where, call, rank);
    pattern_cache patterns = {0};
    s->message_limit = message_limit;
    build(s, chosen, &patterns);
    pattern_cache_clear(&patterns);
    if (!schedule_too_long(s))
        return s;
    schedule_free(s);
    return NULL;
}

schedule *choice_own_schedule(const choice *chosen, const layout *where, call_shape call, int rank,
                              pattern_cache *patterns)
{
    schedule *s = schedule_new(where, call, rank);
    s->patterns_outlive_it = true;
    build(s, chosen, patterns);
    return s;
}
