#include "schedule/choice.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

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
        if (strncmp(end, suffixes[i], 3) == 0)
            shift = 10 * (i + 1);
    *text = shift ? end + 3 : end;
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
                   entry->name, (int)LESSER(length, 60), text);
}

bool choice_parse(const collective *which, const char *name, choice *chosen, reason *why)
{
    size_t length = strcspn(name, ":");
    const algorithm *entry = which->algorithms;
    while (entry->name && !names(entry->name, name, length))
        entry++;
    if (!entry->name)
        return because(why, "no %s algorithm is named '%.*s'; `collsim list` shows them", which->name,
                       (int)LESSER(length, 60), name);
    *chosen = (choice){.algorithm = entry};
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
    return true;
}

void choice_name(const choice *chosen, char name[MAX_NAME_LENGTH])
{
    const algorithm *entry = chosen->algorithm;
    int used = snprintf(name, MAX_NAME_LENGTH, "%s", entry->name);
    for (int i = 0; i < parameter_count(entry) && used < MAX_NAME_LENGTH; i++)
        used += snprintf(name + used, MAX_NAME_LENGTH - used, ":%s=%s", entry->parameters[i].name,
                         chosen->arguments[i].text);
}

bool choice_serves(const choice *chosen, const layout *where, call_shape call, reason *why)
{
    const algorithm *entry = chosen->algorithm;
    if (entry->needs & NEEDS_COMMUTATIVE && !call.commutative)
        return because(why, "%s needs an operator that commutes", entry->name);
    if (entry->needs & NEEDS_TORUS && !layout_torus(where))
        return because(why, "%s needs ranks on several hosts of one torus", entry->name);
    return !entry->serves || entry->serves(chosen, call, why);
}

schedule *choice_schedule(const choice *chosen, const layout *where, call_shape call, int rank, int64_t message_limit)
{
    schedule *s = schedule_new(where, call, rank);
    s->message_limit = message_limit;
    if (where->ranks == 1 && !call.in_place)
        schedule_local(s, 0, COPY, place_in(INPUT, 0), place_in(OUTPUT, 0), call.count);
    else if (where->ranks > 1 && call.count > 0)
        chosen->algorithm->schedule(s, chosen);
    schedule_finish(s);
    if (!schedule_too_long(s))
        return s;
    schedule_free(s);
    return NULL;
}
