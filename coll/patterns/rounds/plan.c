#include "patterns/rounds/plan.h"

#include <ctype.h>
#include <string.h>

static bool parse_count(const char **text, int least, int *count)
{
    char *end;
    long number = strtol(*text, &end, 10);
    bool valid = isdigit((unsigned char)**text) && number >= least && number <= MAX_RADIX;
    *count = valid ? (int)number : 0;
    *text = end;
    return valid;
}

static bool parse_stage(const char **text, stage *next)
{
    char letter = *(*text)++;
    next->radix = WHOLE_LEVEL;
    if (!letter || !strchr("sbrxf", letter) || (isdigit((unsigned char)**text) && !parse_count(text, 2, &next->radix)))
        return false;
    next->fused = letter == 'f';
    next->kind = letter == 'r' ? SCATTER : next->fused ? EXCHANGE : (stage_kind)letter;
    next->lanes = letter == 'r' ? 1 : ALL_LANES;
    if (**text != 'l' || letter == 'r' || next->kind == EXCHANGE)
        return true;
    ++*text;
    return parse_count(text, 1, &next->lanes);
}

bool plan_parse(const char *text, plan *stages, reason *why)
{
    const char *rest = text;
    for (stages->count = 0; stages->count < MAX_STAGES; rest++) {
        const stage *before = stages->count > 0 ? &stages->at[stages->count - 1] : NULL;
        stage *next = &stages->at[stages->count++];
        if (!parse_stage(&rest, next) || (*rest && *rest != '-'))
            break;
        if (before && before->kind == EXCHANGE && next->kind != EXCHANGE)
            return because(why, "plan=%s: only x stages may follow an x stage", text);
        if (next->fused && (!before || before->kind != SCATTER))
            return because(why, "plan=%s: an f stage must follow an s or r stage", text);
        if (!*rest)
            return true;
    }
    return because(why,
                   "plan=%s: give up to %d stages joined by '-', each s, b, r, x or f with a radix, as in s4-r8-x2",
                   text, MAX_STAGES);
}

bool plan_check(const char *text, reason *why)
{
    plan stages;
    return plan_parse(text, &stages, why);
}

bool plan_format(const plan *stages, char text[MAX_VALUE_LENGTH])
{
    int used = 0;
    for (int i = 0; i < stages->count && used < MAX_VALUE_LENGTH; i++) {
        const stage *each = &stages->at[i];
        bool leader = each->kind == SCATTER && each->lanes == 1;
        int letter = each->fused ? 'f' : (int)each->kind;
        if (leader)
            letter = 'r';
        char radix[16] = "", lanes[16] = "";
        if (each->radix != WHOLE_LEVEL)
            snprintf(radix, sizeof radix, "%d", each->radix);
        if (!leader && each->kind != EXCHANGE && each->lanes != ALL_LANES)
            snprintf(lanes, sizeof lanes, "l%d", each->lanes);
        used += snprintf(text + used, MAX_VALUE_LENGTH - used, "%s%c%s%s", i ? "-" : "", letter, radix, lanes);
    }
    return used < MAX_VALUE_LENGTH;
}
